package dev.payonce.promises;

import static dev.payonce.promises.Promise.when;

import java.util.List;
import java.util.stream.Stream;

/** The saga hears what the bank did, in the order that it happened, and nothing else. */
final class True implements Promise {

    @Override
    public Stream<String> brokenSoFar(OrderHistory order) {
        Stream<String> untrue = order.heard().stream()
                .filter(outcome -> !isBorneOut(outcome, order))
                .map(outcome -> "was told " + outcome.type() + ", which the books do not bear out");
        Stream<String> uncaused = order.heard().stream()
                .filter(outcome -> !hasItsCause(outcome, order))
                .map(outcome -> "was told " + outcome.type() + " in answer to no such event");
        return Stream.concat(
                Stream.concat(untrue, uncaused),
                when(!order.wasImported() && !isInOrder(order.heard()), "was told out of order"));
    }

    @Override
    public Stream<String> stillOwed(OrderHistory order) {
        if (order.lostItsLedger() && order.standsAside()) {
            // The bank is asked about it when it is released.
            return Stream.empty();
        }
        return Stream.concat(
                when(
                        order.ourCharges().anyMatch(Booked::movesMoney) && !order.hasHeard(Heard.Type.COMPLETED),
                        "has a charge that the saga never heard of"),
                when(
                        order.ourRefunds().anyMatch(Booked::movesMoney) && !order.hasHeard(Heard.Type.REFUNDED),
                        "has a refund that the saga never heard of"));
    }

    private static boolean isBorneOut(Heard outcome, OrderHistory order) {
        return switch (outcome.type()) {
            case COMPLETED ->
                isFree(outcome, order) || order.ourCharges().anyMatch(charge -> moved(charge, charge.id(), outcome));
            case FAILED -> wasTurnedDown(order);
            case CANCELLED -> order.charges().noneMatch(Booked::movesMoney);
            case REFUNDED ->
                order.ourRefunds().anyMatch(refund -> moved(refund, String.valueOf(refund.chargeId()), outcome));
            case REFUND_FAILED -> everyFailedRefundWasTurnedDown(order);
        };
    }

    private static boolean isFree(Heard outcome, OrderHistory order) {
        return order.creations()
                .anyMatch(created -> created.amountMinor() == 0 && outcome.states(0, created.currency()));
    }

    private static boolean moved(Booked line, String chargeId, Heard outcome) {
        return line.succeeded()
                && chargeId.equals(outcome.chargeId())
                && outcome.states(line.amountMinor(), line.currency());
    }

    /** Silence is no refusal: the bank must have said no, or an operator, and then rightly. */
    private static boolean wasTurnedDown(OrderHistory order) {
        return order.charges().count() + order.writeOffs(Booked.Kind.CHARGE) > 0
                && order.charges().noneMatch(Booked::movesMoney);
    }

    /** A refund may go through after a failure, but only if an operator has retried that one. */
    private static boolean everyFailedRefundWasTurnedDown(OrderHistory order) {
        long failures = order.heard().stream()
                .filter(outcome -> outcome.type() == Heard.Type.REFUND_FAILED)
                .count();
        return failures
                        <= order.refunds()
                                        .filter(refund -> !refund.movesMoney())
                                        .count()
                                + order.writeOffs(Booked.Kind.REFUND)
                && (failures <= order.refundRetries() || order.refunds().noneMatch(Booked::movesMoney));
    }

    private static boolean hasItsCause(Heard outcome, OrderHistory order) {
        return order.sent().stream()
                .anyMatch(event -> event.eventId().equals(outcome.causedBy())
                        && (event instanceof Sent.Created) == outcome.answersCreation());
    }

    private static boolean isInOrder(List<Heard> heard) {
        return heard.isEmpty() || heard.get(0).answersCreation() || heard.get(0).forestallsCreation();
    }
}
