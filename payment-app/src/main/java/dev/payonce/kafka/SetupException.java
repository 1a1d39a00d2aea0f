package dev.payonce.kafka;

/** The settings contradict what the cluster holds. Trying again will not help. */
public class SetupException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SetupException(String message) {
        super(message);
    }
}
