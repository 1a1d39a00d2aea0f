package dev.payonce.payment;

/** What {@link PaymentMachine} says in its dead letters. */
final class Refusals {
    static final Refusal SNAPSHOT_ROW = new Refusal(
            Refusal.Reason.SNAPSHOT_ROW,
            "This row comes from a connector's snapshot, or was resent from before the take-over, so its order may have"
                    + " been paid long ago; release the order only if nobody has charged it.");
    static final Refusal EXTERNAL_ORDER = new Refusal(
            Refusal.Reason.EXTERNAL_ORDER,
            "This cancels an order that is from before CHARGE_FROM or from a snapshot, or that did not come within"
                    + " STUCK_AFTER, so the ledger knows of no charge. If another system has charged it, import that"
                    + " charge and replay this, or refund it there; otherwise release the order.");
    static final Refusal MAY_BE_REFUNDED = new Refusal(
            Refusal.Reason.EXTERNAL_ORDER,
            "This order's charge was imported, but it was cancelled before CHARGE_FROM or in a snapshot, so the previous"
                    + " system may have refunded it; check that at the bank, and refund it there if not.");
    static final Refusal CANCELLED_ELSEWHERE = new Refusal(
            Refusal.Reason.EXTERNAL_ORDER,
            "This order was cancelled before CHARGE_FROM, in a snapshot or over STUCK_AFTER before it came, so it is not"
                    + " charged here; release the order if the saga still waits for its cancellation.");
    static final Refusal PARTIAL_CANCELLATION = new Refusal(
            Refusal.Reason.ORDER_CONFLICT,
            "This cancellation states less than the order's amount, so it may mean a partial refund, and nothing is"
                    + " refunded; to refund all, send a cancellation with a new event id and no amount, or else refund"
                    + " the part at the bank.");
    static final Refusal PARTLY_CANCELLED = new Refusal(
            Refusal.Reason.ORDER_CONFLICT,
            "A cancellation for less than this order's amount came first, and the saga was told that the order is"
                    + " cancelled, so it is not charged; if only a part was cancelled, send the rest as an order with"
                    + " a new id.");

    private Refusals() {}

    static Refusal conflict(State.Order known, OrderEvent.Created created) {
        String difference = known.amount().equals(created.amount()) ? "payer" : "amount or currency";
        return new Refusal(
                Refusal.Reason.ORDER_CONFLICT,
                "This order is already known with another " + difference + ", and the first event stands; give a"
                        + " changed order a new id, or check that ORDER_ID_FIELD points at a unique one.");
    }
}
