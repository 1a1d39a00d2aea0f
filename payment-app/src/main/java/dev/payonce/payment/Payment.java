package dev.payonce.payment;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One order's entry in the ledger.
 *
 * @param unanswered the requests of commands that are answered once the bank has settled
 */
public record Payment(String orderId, State state, List<Step> history, List<ReplyRequest> unanswered) {
    static final int MAX_HISTORY = 32;

    public Payment(String orderId, State state, List<Step> history) {
        this(orderId, state, history, List.of());
    }

    public static Payment unseen(String orderId) {
        return new Payment(orderId, new State.Unseen(), List.of());
    }

    public Status status() {
        return Status.of(state);
    }

    /** The charge or refund that the bank has yet to settle. */
    public Optional<Transfer> transfer() {
        return state instanceof State.Open open ? Optional.of(open.transfer()) : Optional.empty();
    }

    /** Since when an answer has been owed, because the bank has yet to settle or the order has yet to come. */
    public OptionalLong openSince() {
        if (state instanceof State.Open open) {
            return OptionalLong.of(open.transfer().since());
        } else if (state instanceof State.Waiting waiting && !waiting.requests().isEmpty()) {
            return OptionalLong.of(waiting.requests().get(0).since());
        }
        return OptionalLong.empty();
    }

    /** When its next call is to be made or its wait ends, and {@code Long.MAX_VALUE} if only an input can move it. */
    public long dueAt() {
        if (state instanceof State.Open open) {
            return open.transfer().retry().dueAt();
        }
        return state instanceof State.Waiting waiting && !waiting.overdue() ? waiting.deadline() : Long.MAX_VALUE;
    }

    public Optional<String> chargeId() {
        if (state instanceof State.Completed completed) {
            return Optional.ofNullable(completed.chargeId());
        } else if (state instanceof State.Failed failed) {
            return Optional.ofNullable(failed.chargeId());
        } else if (state instanceof State.Refunding refunding) {
            return Optional.of(refunding.chargeId());
        } else if (state instanceof State.Refunded refunded) {
            return Optional.of(refunded.chargeId());
        } else if (state instanceof State.RefundFailed failed) {
            return Optional.of(failed.chargeId());
        }
        return Optional.empty();
    }

    Payment in(State next) {
        return new Payment(orderId, next, history, unanswered);
    }

    Payment awaitedBy(List<ReplyRequest> requests) {
        return new Payment(orderId, state, history, List.copyOf(requests));
    }

    /** Adds to the history, which a day of retries must not grow: it keeps its first step and its latest. */
    Payment noting(Step step) {
        if (repeats(step)) {
            return this;
        }
        List<Step> steps = new ArrayList<>(history.size() + 1);
        steps.addAll(history);
        steps.add(step);
        if (steps.size() > MAX_HISTORY) {
            steps.remove(1);
        }
        return new Payment(orderId, state, Collections.unmodifiableList(steps), unanswered);
    }

    private boolean repeats(Step step) {
        for (int i = history.size() - 1; i >= 0 && history.get(i).kind().recurs(); i--) {
            Step earlier = history.get(i);
            if (earlier.kind() == step.kind() && Objects.equals(earlier.note(), step.note())) {
                return true;
            }
        }
        return false;
    }
}
