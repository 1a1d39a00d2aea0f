package dev.payonce.promises;

import org.jspecify.annotations.Nullable;

/** An event that the shop published. A repeat under the same event id may be listed again or left out. */
public sealed interface Sent {

    String eventId();

    String orderId();

    /** How an event first reached the topic. */
    enum Origin {
        LIVE,
        /** It is owed a dead letter, and asks for no charge until its order is released. */
        SNAPSHOT,
        /** It was the previous system's to answer, and is owed nothing until its order is released. */
        BEFORE_CHARGE_FROM
    }

    record Created(String eventId, String orderId, long amountMinor, String currency, Origin origin) implements Sent {
        public Created(String eventId, String orderId, long amountMinor, String currency) {
            this(eventId, orderId, amountMinor, currency, Origin.LIVE);
        }

        boolean costs(long otherMinor, String otherCurrency) {
            return amountMinor == otherMinor && currency.equals(otherCurrency);
        }
    }

    /**
     * A cancellation.
     *
     * @param amountMinor what it states, in its order's currency
     * @param otherSpelling another id by which the same order may go
     */
    record Cancelled(
            String eventId,
            String orderId,
            @Nullable Long amountMinor,
            @Nullable String otherSpelling,
            Origin origin) implements Sent {
        public Cancelled(String eventId, String orderId) {
            this(eventId, orderId, null, null, Origin.LIVE);
        }

        boolean isForLessThan(long minor) {
            return amountMinor != null && amountMinor < minor;
        }
    }

    /** An operator's request to try a failed refund again. List it once for each failure. */
    record RefundRetried(String eventId, String orderId) implements Sent {}

    /** An operator's word that no other system has charged an external order. */
    record Released(String eventId, String orderId) implements Sent {}

    /** An operator's word that a charge or a try of a refund has failed, though the bank may never have seen it. */
    record WrittenOff(String eventId, String orderId, Booked.Kind kind) implements Sent {}

    /** The previous system's charge of this order has been imported. */
    record Imported(String eventId, String orderId) implements Sent {}

    /**
     * The ledger was lost or rolled back, and the orders were read again. Outcomes may then be told again under their
     * ids, and what operators asked for before may have been lost with it.
     */
    record LedgerLost(String eventId, String orderId) implements Sent {}
}
