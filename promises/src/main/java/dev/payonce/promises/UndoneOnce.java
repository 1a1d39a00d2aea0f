package dev.payonce.promises;

import static dev.payonce.promises.Promise.when;

import java.util.stream.Stream;

/** A cancelled order ends with no money held: never charged, or refunded exactly once. */
final class UndoneOnce implements Promise {

    @Override
    public Stream<String> brokenSoFar(OrderHistory order) {
        return Stream.concat(
                when(order.refunds().filter(Booked::movesMoney).count() > 1, "was refunded more than once"),
                when(!order.ourRefunds().allMatch(refund -> wasDue(refund, order)), "has a refund that was not due"));
    }

    @Override
    public Stream<String> stillOwed(OrderHistory order) {
        boolean held = order.charges().filter(Booked::movesMoney).count()
                > order.refunds().filter(Booked::succeeded).count();
        // True checks that the bank really turned the refund down.
        boolean excused = order.hasHeard(Heard.Type.REFUND_FAILED);
        return when(
                held && !excused && order.charges().anyMatch(charge -> isOwedBack(charge, order)),
                "was cancelled, but its money is still held");
    }

    /** A charge that the ledger does not know cannot be returned here, so a dead letter must send somebody to it. */
    private static boolean isOwedBack(Booked charge, OrderHistory order) {
        boolean known = charge.ours() && !(order.lostItsLedger() && order.standsAside());
        return charge.movesMoney()
                && order.cancellationsOf(charge)
                        .anyMatch(cancelled -> known
                                || (cancelled.origin() != Sent.Origin.BEFORE_CHARGE_FROM
                                        && order.lettersFor(cancelled).noneMatch(DeadLetter::setsAside)));
    }

    private static boolean wasDue(Booked refund, OrderHistory order) {
        return order.refundableCharges()
                .anyMatch(charge -> charge.succeeded()
                        && charge.id().equals(refund.chargeId())
                        && charge.amountMinor() == refund.amountMinor()
                        && order.cancellationsOf(charge).findAny().isPresent());
    }
}
