package dev.payonce.payment;

import dev.payonce.payment.Decision.Effect;
import dev.payonce.payment.LedgerInput.Delivery;
import dev.payonce.payment.LedgerInput.Origin;
import dev.payonce.payment.LedgerInput.Request;
import dev.payonce.payment.OrderEvent.Cancelled;
import dev.payonce.payment.State.Held;
import dev.payonce.payment.State.Waiting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Puts one decision together for an order that the ledger does not know. It only settles where and when a request is
 * judged, and leaves the judging to {@link PaymentMachine}.
 *
 * <p><b>A request with a deadline is held.</b> When its order comes, the held requests are judged in the log's order.
 * If the note that the deadline has passed comes first, the order is taken for external. Both are records of the log, so
 * every owner decides alike.
 *
 * <p><b>A cancellation with two spellings travels</b> through the log to the other one, and if no order is known there
 * either, back to its own. It is answered only where it stops, but leaves a copy wherever it finds no order. An order
 * that meets a copy is not charged, and claims the requests that are still held under the other spelling.
 */
final class WaitingRoom {
    /** One more ends the wait at once. */
    static final int MAX_HELD = 32;

    private final BiFunction<Payment, LedgerInput, Decision> machine;
    private final long now;
    private final List<Effect> effects = new ArrayList<>();
    private Payment payment;

    WaitingRoom(Payment payment, long now, BiFunction<Payment, LedgerInput, Decision> machine) {
        this.payment = payment;
        this.now = now;
        this.machine = machine;
    }

    /** For a payment whose deadline the clock has reached. */
    static Decision overdue(Payment payment, Waiting waiting) {
        return new Decision(
                payment.in(new Waiting(waiting.requests(), waiting.copy(), true)),
                List.of(new Decision.Log(new LedgerInput.Overdue(payment.orderId(), waiting.deadline()))));
    }

    Decision decide(LedgerInput input, @Nullable Place place) {
        State state = payment.state();
        Waiting waiting = state instanceof Waiting already ? already : Waiting.FOR_NOTHING;
        boolean undecided = state instanceof Waiting || state instanceof State.Unseen;
        if (input instanceof Request request && otherSpelling(request) != null) {
            if (undecided && waiting.copy() == null) {
                become(new Waiting(waiting.requests(), request.delivery(), waiting.overdue()));
                note(Step.Kind.OTHER_SPELLING, otherSpelling(request));
            }
            passOn(request, place);
        } else if (undecided
                && input instanceof Request request
                && request.delivery().deadline() != null) {
            hold(waiting, new Held(request, place, now));
        } else if (!(state instanceof Waiting)) {
            return machine.apply(payment, input);
        } else if (input instanceof Request || input instanceof LedgerInput.Import) {
            admit(waiting, input);
        } else if (input instanceof LedgerInput.Overdue overdue && waiting.deadline() <= overdue.deadline()) {
            giveUp(waiting.requests());
        } else if (input instanceof LedgerInput.Claim claim) {
            handOver(waiting, claim.spelling());
        } else {
            return machine.apply(payment, input);
        }
        return new Decision(payment, effects);
    }

    private void passOn(Request request, @Nullable Place place) {
        // On its way back it has one spelling only, so that it stops there.
        String wayBack = request.delivery().passedOn() ? null : request.orderId();
        effects.add(
                new Decision.Log(respelled(request, Objects.requireNonNull(otherSpelling(request)), wayBack), place));
    }

    private void hold(Waiting waiting, Held held) {
        List<Held> requests = new ArrayList<>(waiting.requests());
        requests.add(held);
        become(new Waiting(List.copyOf(requests), waiting.copy(), waiting.overdue()));
        if (requests.size() == 1) {
            note(Step.Kind.WAITING, null);
        } else if (requests.size() > MAX_HELD) {
            giveUp(requests);
        }
    }

    /** Ends the wait with what does not wait, which is as a rule the order. */
    private void admit(Waiting waiting, LedgerInput arrival) {
        List<Held> requests = new ArrayList<>(waiting.requests());
        Delivery delivery = arrival instanceof Request request ? request.delivery() : null;
        become(new State.Unseen());
        if (delivery != null
                && delivery.event() instanceof OrderEvent.Created order
                && delivery.origin() == Origin.LIVE
                && delivery.datedAt() != LedgerInput.LONG_AGO) {
            // The order is ours and new, so nobody has charged it. What cancels it goes first, and then nobody will.
            Held whole = requests.stream()
                    .filter(held -> held.request().delivery().event() instanceof Cancelled cancelled
                            && !cancelled.isForLessThan(order.amount()))
                    .findFirst()
                    .orElse(null);
            if (whole != null) {
                requests.remove(whole);
                judgeHeld(whole);
            }
            judgeCopy(waiting.copy());
            effects.addAll(judge(arrival));
        } else {
            if (delivery != null
                    && delivery.origin() == Origin.LIVE
                    && cancelsAPartOf(delivery.event(), waiting.copy())) {
                // Only the bank knows whether it was charged, but a copy must stop it, and a part must refund nothing.
                become(new State.External(null, null));
            }
            effects.addAll(judge(arrival));
            judgeCopy(waiting.copy());
        }
        requests.forEach(this::judgeHeld);
        String other = waiting.copy() == null ? null : otherSpelling(waiting.copy());
        if (other != null && (delivery == null || delivery.event() instanceof OrderEvent.Created)) {
            effects.add(new Decision.Log(new LedgerInput.Claim(other, payment.orderId())));
        }
    }

    private static boolean cancelsAPartOf(OrderEvent event, @Nullable Delivery copy) {
        return event instanceof OrderEvent.Created order
                && copy != null
                && ((Cancelled) copy.event()).isForLessThan(order.amount());
    }

    private void giveUp(List<Held> requests) {
        become(new State.External(null, null));
        note(Step.Kind.EXTERNAL, "its order has not come");
        requests.forEach(this::judgeHeld);
    }

    private void handOver(Waiting waiting, String spelling) {
        become(new Waiting(List.of(), waiting.copy(), false));
        for (Held held : waiting.requests()) {
            effects.add(new Decision.Log(respelled(held.request(), spelling, null), held.place()));
        }
    }

    private void judgeHeld(Held held) {
        for (Effect effect : judge(held.request())) {
            effects.add(
                    effect instanceof Decision.Refuse refuse ? new Decision.Refuse(refuse.refusal(), held) : effect);
        }
    }

    /** The original gets whatever dead letter is due. */
    private void judgeCopy(@Nullable Delivery copy) {
        if (copy != null) {
            judge(copy).stream()
                    .filter(effect -> !(effect instanceof Decision.Refuse))
                    .forEach(effects::add);
        }
    }

    private List<Effect> judge(LedgerInput input) {
        Decision decision = machine.apply(payment, input);
        payment = decision.payment();
        return decision.effects();
    }

    private void become(State next) {
        payment = payment.in(next);
    }

    private void note(Step.Kind kind, @Nullable String note) {
        payment = payment.noting(new Step(now, kind, note));
    }

    private static @Nullable String otherSpelling(Request request) {
        return request.delivery().event() instanceof Cancelled cancelled ? cancelled.otherSpelling() : null;
    }

    private static Request respelled(Request request, String orderId, @Nullable String wayBack) {
        Delivery delivery = request.delivery();
        Cancelled cancelled = (Cancelled) delivery.event();
        return request.with(new Delivery(
                new Cancelled(cancelled.eventId(), orderId, cancelled.amount(), wayBack),
                delivery.origin(),
                delivery.datedAt(),
                delivery.deadline(),
                true,
                delivery.terms()));
    }
}
