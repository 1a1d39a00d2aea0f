package dev.payonce.payment;

import org.jspecify.annotations.Nullable;

/** What an outbox row means, whatever shape it arrived in. */
public sealed interface OrderEvent {
    String eventId();

    String orderId();

    record Created(String eventId, String orderId, Money amount, Payer payer) implements OrderEvent {}

    /**
     * A cancellation.
     *
     * @param amount what it says is to be given back, if that is more than nothing
     * @param otherSpelling of the order's id, where a key is padded or binary: the ledger may know the order by either
     */
    record Cancelled(
            String eventId,
            String orderId,
            @Nullable StatedAmount amount,
            @Nullable String otherSpelling) implements OrderEvent {
        public Cancelled(String eventId, String orderId) {
            this(eventId, orderId, null, null);
        }

        /** Whether it may mean a partial refund of an order at this price. */
        boolean isForLessThan(Money price) {
            return amount != null && amount.isBelow(price);
        }
    }
}
