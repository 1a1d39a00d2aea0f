package dev.payonce.promises;

import org.jspecify.annotations.Nullable;

/**
 * A line in the bank's own books, with its present status.
 *
 * @param orderId for a refund, the order of the charge that it returns
 * @param chargeId for a refund, the charge that it returns
 * @param ours false for what the previous system did
 */
public record Booked(
        String id,
        Kind kind,
        String orderId,
        @Nullable String chargeId,
        long amountMinor,
        String currency,
        Status status,
        boolean ours) {

    public Booked(
            String id,
            Kind kind,
            String orderId,
            @Nullable String chargeId,
            long amountMinor,
            String currency,
            Status status) {
        this(id, kind, orderId, chargeId, amountMinor, currency, status, true);
    }

    public enum Kind {
        CHARGE,
        REFUND
    }

    public enum Status {
        SUCCEEDED,
        PENDING,
        DECLINED,
        /** Answered with a final 400: no look-up shows it, but it is a true cause for a failure. */
        REFUSED
    }

    public boolean succeeded() {
        return status == Status.SUCCEEDED;
    }

    /** Money has moved, or still may. */
    public boolean movesMoney() {
        return succeeded() || status == Status.PENDING;
    }
}
