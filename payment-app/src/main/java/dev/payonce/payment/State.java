package dev.payonce.payment;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a payment stands. {@link PaymentMachine} has every move between these. */
public sealed interface State {
    /** What was ordered; absent while only a cancellation has been seen. */
    @Nullable
    Order order();

    /** An {@code imported} one was charged by the previous system, and its payer is not known. */
    record Order(Money amount, Payer payer, boolean imported) {
        public Order(Money amount, Payer payer) {
            this(amount, payer, false);
        }

        boolean isRepeatedBy(OrderEvent.Created created) {
            return amount.equals(created.amount()) && (imported || payer.equals(created.payer()));
        }
    }

    /** The {@code OrderCancelled} that is still to be answered. */
    record Cancellation(
            String eventId, long datedAt, @Nullable BankTerms terms) {
        public Cancellation(String eventId, long datedAt) {
            this(eventId, datedAt, null);
        }
    }

    /** Waiting for the bank. */
    sealed interface Open extends State {
        @Override
        Order order();

        Transfer transfer();

        Open with(Transfer transfer);
    }

    /** Never stored: the state of every order that the ledger has not met. */
    record Unseen() implements State {
        @Override
        public @Nullable Order order() {
            return null;
        }
    }

    /** A request that has come before its order. */
    record Held(LedgerInput.Request request, @Nullable Place place, long since) {}

    /**
     * The order has not come, but requests for it have. {@link WaitingRoom} has the rules.
     *
     * @param requests those that are still to be answered here, in the log's order; each has a deadline
     * @param copy of a cancellation that names two spellings and is answered elsewhere; it stops the order if it comes
     * @param overdue whether the note that the first request's deadline has passed is in the log
     */
    record Waiting(List<Held> requests, LedgerInput.@Nullable Delivery copy, boolean overdue) implements State {
        static final Waiting FOR_NOTHING = new Waiting(List.of(), null, false);

        @Override
        public @Nullable Order order() {
            return null;
        }

        /** That of the first request, at which all are answered. With no request it never comes. */
        long deadline() {
            Long first = requests.isEmpty()
                    ? null
                    : requests.get(0).request().delivery().deadline();
            return first == null ? Long.MAX_VALUE : first;
        }
    }

    /**
     * Someone else's to charge, until an operator releases it or imports its charge.
     *
     * @param stated the amount in that cancellation
     * @param cancelledElsewhere whether a cancellation has come that the previous system may have answered
     */
    record External(
            OrderEvent.@Nullable Created created,
            @Nullable String cancelledBy,
            @Nullable StatedAmount stated,
            boolean cancelledElsewhere)
            implements State {
        public External(OrderEvent.@Nullable Created created, @Nullable String cancelledBy) {
            this(created, cancelledBy, null, false);
        }

        External with(OrderEvent.Created order) {
            return new External(order, cancelledBy, stated, cancelledElsewhere);
        }

        /** The first cancellation stands, unless it may be of a part and this one cannot. */
        External cancelled(String eventId, @Nullable StatedAmount amount, boolean elsewhere) {
            return cancelledBy == null || (stated != null && amount == null)
                    ? new External(created, eventId, amount, cancelledElsewhere || elsewhere)
                    : new External(created, cancelledBy, stated, cancelledElsewhere || elsewhere);
        }

        @Override
        public @Nullable Order order() {
            return created == null ? null : new Order(created.amount(), created.payer());
        }
    }

    record Charging(
            Order order,
            String createdBy,
            Transfer transfer,
            @Nullable Cancellation cancellation) implements Open {
        @Override
        public Charging with(Transfer next) {
            return new Charging(order, createdBy, next, cancellation);
        }

        /** As a rule "not sent yet" cannot be known: an earlier owner may have sent it, or still may. */
        Charging cancelled(Cancellation by) {
            return new Charging(order, createdBy, transfer.withdrawnIfUnsent(), by);
        }
    }

    /**
     * Paid.
     *
     * @param chargeId absent for a free order
     * @param cancelledElsewhere whether the previous system may have refunded this imported charge
     */
    record Completed(Order order, @Nullable String chargeId, boolean cancelledElsewhere) implements State {
        public Completed(Order order, @Nullable String chargeId) {
            this(order, chargeId, false);
        }
    }

    record Failed(Order order, @Nullable String chargeId, String reason) implements State {}

    /** {@code stated} is the amount in a cancellation that was answered before its order came. */
    record Cancelled(@Nullable Order order, @Nullable StatedAmount stated) implements State {
        public Cancelled(@Nullable Order order) {
            this(order, null);
        }
    }

    record Refunding(Order order, String chargeId, String cancelledBy, Transfer transfer) implements Open {
        @Override
        public Refunding with(Transfer next) {
            return new Refunding(order, chargeId, cancelledBy, next);
        }
    }

    record Refunded(Order order, String chargeId, String refundId) implements State {}

    record RefundFailed(Order order, String chargeId, String cancelledBy, int leg, String reason) implements State {}
}
