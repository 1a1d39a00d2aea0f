package dev.payonce.promises;

import static dev.payonce.promises.Promise.when;

import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Each event is answered, or repeats one that is, or has a dead letter of its own that says why not. An order's creation
 * and its cancellation are each answered at most once.
 */
final class NeverLost implements Promise {

    @Override
    public Stream<String> brokenSoFar(OrderHistory order) {
        // The bank has no trace of a refused or a free order, so its cancellation may be told as if it had come first.
        boolean forgetful = order.lostItsLedger();
        return Stream.concat(
                when(
                        mostAnswers(
                                        order,
                                        outcome -> outcome.answersCreation()
                                                || (outcome.forestallsCreation() && !forgetful))
                                > 1,
                        "had its creation answered more than once"),
                when(
                        answersToCancellation(order) > 1 + order.refundRetries(),
                        "had its cancellation answered more than once"));
    }

    @Override
    public Stream<String> stillOwed(OrderHistory order) {
        return Stream.concat(
                when(!order.creations().allMatch(created -> isDealtWith(created, order)), "got no outcome"),
                when(
                        !order.cancellations().allMatch(cancelled -> isDealtWith(cancelled, order)),
                        "got no answer to its cancellation"));
    }

    private static boolean isDealtWith(Sent.Created created, OrderHistory order) {
        return (order.wasImported()
                        && order.charges().anyMatch(charge -> created.costs(charge.amountMinor(), charge.currency())))
                || order.heard().stream().anyMatch(outcome -> answers(outcome, created, order))
                || isRefused(created, order, mayConflict(created, order))
                || (!order.standsReleased() && repeatsOf(created, order).anyMatch(same -> isExternal(same, order)));
    }

    private static boolean isDealtWith(Sent.Cancelled cancelled, OrderHistory order) {
        boolean partial = order.refundableCharges().anyMatch(charge -> cancelled.isForLessThan(charge.amountMinor()))
                || (order.writeOffs(Booked.Kind.CHARGE) > 0
                        && order.creations().anyMatch(created -> cancelled.isForLessThan(created.amountMinor())));
        return answersToCancellation(order) > (order.lostItsLedger() ? 0 : order.refundRetries())
                || isRefused(cancelled, order, partial)
                || (cancelled.origin() == Sent.Origin.BEFORE_CHARGE_FROM && (partial || !order.standsReleased()));
    }

    /** A saga listens only for the spelling that its order has. */
    private static boolean answers(Heard outcome, Sent.Created created, OrderHistory order) {
        if (!outcome.orderId().equals(created.orderId())) {
            return false;
        } else if (outcome.answersCreation()) {
            return repeatsOf(created, order).anyMatch(same -> same.eventId().equals(outcome.causedBy()));
        }
        // The cancellation of a part must not stop the whole order without a word.
        return outcome.forestallsCreation()
                && (order.wasReleased()
                        || order.cancellations()
                                .anyMatch(cause -> (cause.eventId().equals(outcome.causedBy()) || order.lostItsLedger())
                                        && !cause.isForLessThan(created.amountMinor())));
    }

    private static boolean isRefused(Sent event, OrderHistory order, boolean mayConflict) {
        return order.lettersFor(event)
                .anyMatch(
                        letter -> letter.isConflict() ? mayConflict : !(letter.setsAside() && order.standsReleased()));
    }

    /** A conflict needs another event that stands, and that one is judged in its turn. */
    private static boolean mayConflict(Sent.Created created, OrderHistory order) {
        return order.creations().anyMatch(other -> order.lettersFor(other).noneMatch(DeadLetter::isConflict))
                || order.cancellations().anyMatch(cancelled -> cancelled.isForLessThan(created.amountMinor()));
    }

    private static boolean isExternal(Sent.Created created, OrderHistory order) {
        return created.origin() == Sent.Origin.BEFORE_CHARGE_FROM
                || order.lettersFor(created).anyMatch(DeadLetter::setsAside);
    }

    /** The event itself, and those that say the same under other ids. */
    private static Stream<Sent.Created> repeatsOf(Sent.Created created, OrderHistory order) {
        return order.creations().filter(other -> other.costs(created.amountMinor(), created.currency()));
    }

    private static long answersToCancellation(OrderHistory order) {
        return mostAnswers(order, outcome -> !outcome.answersCreation());
    }

    /** Under any one spelling of the order's id. */
    private static long mostAnswers(OrderHistory order, Predicate<Heard> counts) {
        return order.heard().stream()
                .mapToLong(one -> order.heard().stream()
                        .filter(outcome -> outcome.orderId().equals(one.orderId()) && counts.test(outcome))
                        .count())
                .max()
                .orElse(0);
    }
}
