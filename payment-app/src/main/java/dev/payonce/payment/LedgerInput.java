package dev.payonce.payment;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that happens to a payment and is in the ledger's log, so that every owner sees it in the same order. */
public sealed interface LedgerInput {
    /** Dates what may have been tried at any time, so that it starts with a look-up. */
    long LONG_AGO = Long.MIN_VALUE / 2;

    String orderId();

    /** What the shop asks of an order, as an event or as a command. */
    sealed interface Request extends LedgerInput {
        Delivery delivery();

        Request with(Delivery delivery);

        @Override
        default String orderId() {
            return delivery().event().orderId();
        }
    }

    /**
     * An order event that got past deduplication.
     *
     * @param datedAt a time before which no call for this event can have been made, or {@link #LONG_AGO}
     * @param deadline until when it waits for an order that the ledger does not know; without one it does not wait
     * @param passedOn whether it comes from the other spelling of its order's id, under which no order was known
     * @param terms those in force where it was read, which fix the end of the window that opens at {@code datedAt}
     */
    record Delivery(
            OrderEvent event,
            Origin origin,
            long datedAt,
            @Nullable Long deadline,
            boolean passedOn,
            @Nullable BankTerms terms)
            implements Request {
        public Delivery(OrderEvent event, Origin origin, long datedAt) {
            this(event, origin, datedAt, null, false);
        }

        public Delivery(OrderEvent event, Origin origin, long datedAt, @Nullable Long deadline, boolean passedOn) {
            this(event, origin, datedAt, deadline, passedOn, null);
        }

        public Delivery under(@Nullable BankTerms other) {
            return new Delivery(event, origin, datedAt, deadline, passedOn, other);
        }

        /** As an incomplete ledger takes it: the bank is asked first, and a cancellation assumes nothing. */
        public Delivery doubted(long deadlineIfNone) {
            boolean waits = deadline == null && origin == Origin.LIVE && event instanceof OrderEvent.Cancelled;
            return new Delivery(
                    event, origin, LONG_AGO, waits ? Long.valueOf(deadlineIfNone) : deadline, passedOn, null);
        }

        @Override
        public Delivery delivery() {
            return this;
        }

        @Override
        public Delivery with(Delivery delivery) {
            return delivery;
        }
    }

    /** An order event that an orchestrator sent, with its request for a reply if it has one. */
    record Command(Delivery delivery, @Nullable ReplyRequest request) implements Request {
        @Override
        public Command with(Delivery other) {
            return new Command(other, request);
        }
    }

    /** A command of which only the request could be read. It is filed under an order that nobody has. */
    record UnreadableCommand(ReplyRequest request, Refusal.Reason reason) implements LedgerInput {
        @Override
        public String orderId() {
            return request.id();
        }
    }

    /** Stored by position: add at the end. */
    enum Origin {
        LIVE,
        SNAPSHOT,
        BEFORE_CHARGE_FROM
    }

    /** A charge that the previous system made, and that the bank has confirmed to whoever appends this. */
    record Import(String orderId, Money amount, String chargeId) implements LedgerInput {
        /** Whether the payment has taken this charge already. */
        public boolean isIn(Payment payment) {
            return order().equals(payment.state().order()) && payment.chargeId().equals(Optional.of(chargeId));
        }

        /** Why the payment cannot take this charge, in the words that its history then has. */
        public Optional<String> conflictWith(Payment payment) {
            State state = payment.state();
            if (state instanceof State.Unseen
                    || state instanceof State.Waiting
                    || state instanceof State.External
                    || isIn(payment)) {
                return Optional.empty();
            }
            State.Order known = state.order();
            String why = known != null && known.imported()
                    ? "the order was imported with %s of %s"
                            .formatted(payment.chargeId().orElseThrow(), known.amount())
                    : "the order is ours";
            return Optional.of("%s of %s was not imported, as %s".formatted(chargeId, amount, why));
        }

        State.Order order() {
            return new State.Order(amount, Payer.NONE, true);
        }
    }

    /** A payment's note to itself. Reading it back proves that this window, for this attempt's key, is committed. */
    record Permit(
            String orderId,
            int leg,
            int attempt,
            long openedAt,
            @Nullable BankTerms terms) implements LedgerInput {
        public Permit(String orderId, int leg, int attempt, long openedAt) {
            this(orderId, leg, attempt, openedAt, null);
        }
    }

    /** A payment's note to itself that this deadline has passed. An order that is ahead of it in the log is in time. */
    record Overdue(String orderId, long deadline) implements LedgerInput {}

    /** Says that the order for which requests may be waiting here has come under another {@code spelling}. */
    record Claim(String orderId, String spelling) implements LedgerInput {}

    /** Changes nothing. It gives a new owner of the order a record to consume. */
    record Wake(String orderId) implements LedgerInput {}

    /**
     * What an operator asked for.
     *
     * @param leg the transfer that the operator was looking at, so that a late or repeated request meets no other
     * @param note the bank's id for {@code CONFIRM_SUCCEEDED}, the reason for {@code CONFIRM_DECLINED}, else empty
     */
    record OperatorRequest(String orderId, Action action, int leg, String note, long requestedAt)
            implements LedgerInput {
        /** Whether the payment is at the step that this is meant for. */
        public boolean appliesTo(State state) {
            return switch (action) {
                case RELEASE -> state instanceof State.External;
                case RETRY_REFUND -> state instanceof State.RefundFailed failed && failed.leg() == leg;
                case ASK_AGAIN, CONFIRM_SUCCEEDED, CONFIRM_DECLINED ->
                    state instanceof State.Open open && open.transfer().leg() == leg;
            };
        }

        /** Why it is refused all the same, by a payment that it applies to. */
        public Optional<String> objectionIn(State state) {
            if (action == Action.CONFIRM_DECLINED
                    && state instanceof State.Open open
                    && open.transfer().evidence().finding() == Transfer.Finding.ACCEPTED) {
                return Optional.of("The bank says that this is pending, so it may yet succeed. Have the bank decline"
                        + " or cancel it; the next look-up will show that.");
            } else if (action == Action.RETRY_REFUND && leg >= Transfer.LAST_REFUND) {
                return Optional.of(
                        "This refund has failed " + leg + " times, and is not tried again. Make it at the bank.");
            }
            return Optional.empty();
        }
    }

    /** Stored by position: add at the end. */
    enum Action {
        RELEASE,
        ASK_AGAIN,
        RETRY_REFUND,
        CONFIRM_SUCCEEDED,
        CONFIRM_DECLINED
    }
}
