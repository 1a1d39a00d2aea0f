package dev.payonce.payment;

import static dev.payonce.payment.Outcome.Type.PAYMENT_CANCELLED;
import static dev.payonce.payment.Outcome.Type.PAYMENT_COMPLETED;
import static dev.payonce.payment.Outcome.Type.PAYMENT_FAILED;
import static dev.payonce.payment.Outcome.Type.PAYMENT_REFUNDED;
import static dev.payonce.payment.Outcome.Type.REFUND_FAILED;

import dev.payonce.payment.Decision.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Adds replies to a decision that has been made as for any order event. An orchestrator does not compensate a step
 * that failed, so a request is never answered while the bank has yet to settle what it asks for.
 */
final class Replies {
    static final int MAX_WAITING = 32;

    private static final Refusal TOO_MANY_WAITING = new Refusal(
            Refusal.Reason.UNANSWERABLE,
            MAX_WAITING + " commands already wait for this order's payment, so this one took effect but gets no"
                    + " reply; send it again under a new id once the payment has settled.");
    private static final Refusal EXTERNAL_ORDER = new Refusal(
            Refusal.Reason.EXTERNAL_ORDER,
            "This command charges an order that is from before CHARGE_FROM or from a snapshot. Its saga was told that"
                    + " it failed, so it is never charged here; check whether it was charged elsewhere.");

    private Replies() {}

    /** Takes on the request of the command that led to this decision. */
    static Decision toCommand(Decision decision, String eventId, ReplyRequest request) {
        Payment payment = decision.payment();
        List<Effect> effects = new ArrayList<>(decision.effects());
        if (payment.state() instanceof State.External external && effects.isEmpty()) {
            // The saga is about to roll back, so a later release must not charge.
            payment = payment.in(external.cancelled(eventId, null, false));
            effects.add(new Decision.Refuse(EXTERNAL_ORDER));
        }
        Optional<Reply> reply = refusal(request, payment, effects);
        reply = reply.isPresent() ? reply : replyTo(request, payment, effects);
        if (reply.isPresent()) {
            effects.add(new Decision.Answer(reply.get()));
        } else if (payment.unanswered().size() >= MAX_WAITING) {
            effects.add(new Decision.Refuse(TOO_MANY_WAITING));
        } else if (!payment.unanswered().contains(request)) {
            List<ReplyRequest> waiting = new ArrayList<>(payment.unanswered());
            waiting.add(request);
            payment = payment.awaitedBy(waiting);
        }
        return new Decision(payment, effects);
    }

    /** Answers the requests that have waited for this decision. */
    static Decision toWaiting(Decision decision) {
        List<Effect> effects = new ArrayList<>(decision.effects());
        List<ReplyRequest> waiting = new ArrayList<>();
        for (ReplyRequest request : decision.payment().unanswered()) {
            replyTo(request, decision.payment(), decision.effects())
                    .ifPresentOrElse(reply -> effects.add(new Decision.Answer(reply)), () -> waiting.add(request));
        }
        return new Decision(decision.payment().awaitedBy(waiting), effects);
    }

    private static Optional<Reply> refusal(ReplyRequest request, Payment payment, List<Effect> effects) {
        for (Effect effect : effects) {
            if (effect instanceof Decision.Refuse refuse) {
                return Optional.of(Reply.refusing(
                        request, payment.orderId(), refuse.refusal().reason()));
            }
        }
        return Optional.empty();
    }

    /** What the saga topic is being told of the same matter, or else how things stand. */
    private static Optional<Reply> replyTo(ReplyRequest request, Payment payment, List<Effect> effects) {
        boolean charge = request.kind() == ReplyRequest.Kind.CHARGE;
        for (Effect effect : effects) {
            if (effect instanceof Decision.Tell tell && charge == isOfTheCharge(tell.outcome())) {
                Outcome told = tell.outcome();
                return Optional.of(
                        new Reply(request, told.type(), told.orderId(), told.amount(), told.chargeId(), told.reason()));
            }
        }
        State state = payment.state();
        if (state instanceof State.Completed || (charge && state instanceof State.RefundFailed)) {
            return standing(request, payment, PAYMENT_COMPLETED, null);
        } else if (state instanceof State.Failed failed) {
            return standing(request, payment, PAYMENT_FAILED, failed.reason());
        } else if (state instanceof State.Cancelled) {
            return standing(request, payment, PAYMENT_CANCELLED, "already_cancelled");
        } else if (state instanceof State.Refunded) {
            return standing(request, payment, PAYMENT_REFUNDED, null);
        } else if (state instanceof State.RefundFailed failed) {
            return standing(request, payment, REFUND_FAILED, failed.reason());
        }
        return Optional.empty();
    }

    private static boolean isOfTheCharge(Outcome outcome) {
        return outcome.type() == PAYMENT_COMPLETED || outcome.type() == PAYMENT_FAILED;
    }

    private static Optional<Reply> standing(
            ReplyRequest request, Payment payment, Outcome.Type type, @Nullable String reason) {
        State.Order order = payment.state().order();
        Money amount = order == null ? null : order.amount();
        return Optional.of(new Reply(
                request, type, payment.orderId(), amount, payment.chargeId().orElse(null), reason));
    }
}
