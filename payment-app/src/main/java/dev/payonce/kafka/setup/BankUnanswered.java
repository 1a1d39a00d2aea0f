package dev.payonce.kafka.setup;

/** The bank has to be asked who it is, and gives no answer. Trying again may help. */
public final class BankUnanswered extends RuntimeException {
    private static final long serialVersionUID = 1;

    BankUnanswered(String detail) {
        super(detail);
    }
}
