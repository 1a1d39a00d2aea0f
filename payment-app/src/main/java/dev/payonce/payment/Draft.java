package dev.payonce.payment;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A decision being put together. It keeps the history and the outcomes in step with the state. */
final class Draft {
    private final PaymentIds ids;
    private final long now;
    private final List<Decision.Effect> effects = new ArrayList<>(2);
    private Payment payment;

    Draft(Payment payment, PaymentIds ids, long now) {
        this.payment = payment;
        this.ids = ids;
        this.now = now;
    }

    State state() {
        return payment.state();
    }

    long now() {
        return now;
    }

    Draft become(State next) {
        payment = payment.in(next);
        return this;
    }

    void note(Step.Kind kind, @Nullable String note) {
        note(new Step(now, kind, note));
    }

    void note(@Nullable Step step) {
        if (step != null) {
            payment = payment.noting(step);
        }
    }

    /** Reports the state that the payment has just entered. */
    void tell(Outcome.Type type, String causedBy, @Nullable String reason) {
        State.Order order = state().order();
        // Only a refund can fail more than once.
        int leg = state() instanceof State.RefundFailed failed ? failed.leg() : 0;
        effects.add(new Decision.Tell(new Outcome(
                type,
                ids.outcomeId(payment.orderId(), type, leg),
                causedBy,
                payment.orderId(),
                order == null ? null : order.amount(),
                payment.chargeId().orElse(null),
                reason,
                now)));
        note(stepOf(type), reason);
    }

    void refuse(Refusal refusal) {
        effects.add(new Decision.Refuse(refusal));
    }

    void askPermit(Transfer transfer) {
        effects.add(new Decision.Log(new LedgerInput.Permit(
                payment.orderId(),
                transfer.leg(),
                transfer.attempt(),
                transfer.window().openedAt(),
                transfer.window().terms())));
        note(Step.Kind.KEY_RENEWED, null);
    }

    Decision decision() {
        Decision decision = new Decision(payment, effects);
        return payment.unanswered().isEmpty() ? decision : Replies.toWaiting(decision);
    }

    private static Step.Kind stepOf(Outcome.Type type) {
        return switch (type) {
            case PAYMENT_COMPLETED -> Step.Kind.COMPLETED;
            case PAYMENT_FAILED -> Step.Kind.FAILED;
            case PAYMENT_CANCELLED -> Step.Kind.CANCELLED;
            case PAYMENT_REFUNDED -> Step.Kind.REFUNDED;
            case REFUND_FAILED -> Step.Kind.REFUND_FAILED;
        };
    }
}
