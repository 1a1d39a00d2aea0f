package dev.payonce.kafka;

/** The settings contradict what the cluster holds. Trying again will not help. */
public final class SetupException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SetupException(String message) {
        super(message);
    }
}
