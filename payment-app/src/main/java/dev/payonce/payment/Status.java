package dev.payonce.payment;

import java.util.Locale;

/** A payment's state as users see it. */
public enum Status {
    CHARGING,
    UNKNOWN,
    COMPLETED,
    FAILED,
    CANCELLED,
    REFUNDING,
    REFUNDED,
    REFUND_FAILED,
    EXTERNAL,
    WAITING;

    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Status of(State state) {
        if (state instanceof State.Charging charging) {
            return charging.transfer().inDoubt() ? UNKNOWN : CHARGING;
        } else if (state instanceof State.Completed) {
            return COMPLETED;
        } else if (state instanceof State.Failed) {
            return FAILED;
        } else if (state instanceof State.Cancelled) {
            return CANCELLED;
        } else if (state instanceof State.Refunding) {
            return REFUNDING;
        } else if (state instanceof State.Refunded) {
            return REFUNDED;
        } else if (state instanceof State.RefundFailed) {
            return REFUND_FAILED;
        } else if (state instanceof State.External) {
            return EXTERNAL;
        } else if (state instanceof State.Waiting) {
            return WAITING;
        }
        throw new IllegalStateException("An unseen order has no status");
    }
}
