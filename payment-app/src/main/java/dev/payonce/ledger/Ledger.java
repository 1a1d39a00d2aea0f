package dev.payonce.ledger;

import dev.payonce.bank.Dispatcher;
import dev.payonce.payment.Decision;
import dev.payonce.payment.Decision.Effect;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Moment;
import dev.payonce.payment.Payment;
import dev.payonce.payment.PaymentMachine;
import dev.payonce.payment.Place;
import dev.payonce.payment.State;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs one partition's payments: feeds the state machine its inputs and the bank's answers, and starts the calls that
 * are due. A payment is on the heap only while it has a call open, and is written only when that call ends or a commit
 * comes, so most are written once. All others wait in the store. One thread at a time may use it.
 */
public final class Ledger implements AutoCloseable {
    private static final long NEVER = Long.MAX_VALUE;

    private final PaymentMachine machine;
    private final PaymentStore store;
    private final Dispatcher.Lane lane;
    private final long ownedSince;
    private final Map<String, Calling> calling = new LinkedHashMap<>();

    /** No payment that waits in the store is due before this. */
    private long nextDueAt = 0;

    /** Only from then on would Kafka refuse this owner's commit, were it deposed. */
    private boolean hasConsumed;

    private boolean wakeAskedFor;
    private boolean notesRepeated;

    /** A payment with a call open, beside what the store holds of it. */
    private static final class Calling {
        Payment current;
        Payment stored;

        Calling(Payment current, Payment stored) {
            this.current = current;
            this.stored = stored;
        }
    }

    public Ledger(PaymentMachine machine, PaymentStore store, Dispatcher.Lane lane, long now) {
        this.machine = machine;
        this.store = store;
        this.lane = lane;
        this.ownedSince = now;
    }

    /** Applies the next record of the log. */
    public void apply(LedgerInput input, @Nullable Place place, long now, Consumer<Effect> effects) {
        hasConsumed = true;
        // A permit is good for a short while, and an operator is waiting: neither queues behind a backlog.
        boolean urgent = input instanceof LedgerInput.Permit || input instanceof LedgerInput.OperatorRequest;
        revise(input.orderId(), payment -> machine.decide(payment, input, place, now), urgent, now)
                .forEach(effects);
    }

    /** Notes in the history that the record just applied was a dead letter's replay. */
    public void noteReplay(String orderId, long now) {
        revise(orderId, payment -> machine.replayed(payment, now), false, now);
    }

    /** Applies the answers that have come, lets out the calls that are due, and notes the deadlines that have passed. */
    public void tick(long now, Consumer<Effect> effects) {
        if (!hasConsumed) {
            askForWake(effects);
            return;
        }
        if (!notesRepeated) {
            repeatOverdueNotes(effects);
        }
        for (Dispatcher.Answered answered = lane.nextAnswer(); answered != null; answered = lane.nextAnswer()) {
            Calling open = Objects.requireNonNull(
                    calling.remove(answered.call().subject().orderId()));
            Decision decision = machine.decide(
                    open.current,
                    answered.call(),
                    answered.answer(),
                    new Moment(now, ownedSince, answered.refusalStands()));
            place(open.stored, decision.payment(), false, now);
            decision.effects().forEach(effects);
        }
        if (nextDueAt <= now) {
            startDue(now, effects);
        }
        lane.pump();
    }

    /** Writes the payments that have a call open. It must come before every commit. */
    @SuppressWarnings("ReferenceEquality")
    public void flush() {
        for (Calling open : calling.values()) {
            if (open.current != open.stored) {
                store.replace(open.stored, open.current);
                open.stored = open.current;
            }
        }
    }

    public boolean awaitsAnswers() {
        return !calling.isEmpty();
    }

    @Override
    public void close() {
        lane.close();
    }

    /**
     * Kafka refuses an old owner's commit by the input offsets in it, so one that has consumed nothing could still
     * commit. Until a record has come this does nothing but ask for one, which is harmless from anybody.
     */
    private void askForWake(Consumer<Effect> effects) {
        if (!wakeAskedFor) {
            wakeAskedFor = true;
            store.scanDue(0, due -> {
                effects.accept(new Decision.Log(new LedgerInput.Wake(due.orderId())));
                return false;
            });
        }
    }

    /** Only its note can end a wait whose deadline has passed, and a recovery empties the log. A second does no harm. */
    private void repeatOverdueNotes(Consumer<Effect> effects) {
        notesRepeated = true;
        store.scanDue(NEVER, due -> {
            machine.overdue(store.get(due.orderId())).effects().forEach(effects);
            return true;
        });
    }

    private List<Effect> revise(String orderId, Function<Payment, Decision> decide, boolean urgent, long now) {
        Calling open = calling.get(orderId);
        Payment before = open == null ? store.get(orderId) : open.current;
        Decision decision = decide.apply(before);
        if (open != null) {
            open.current = decision.payment();
        } else if (!decision.payment().equals(before)) {
            place(before, decision.payment(), urgent, now);
        }
        return decision.effects();
    }

    private void place(Payment stored, Payment next, boolean urgent, long now) {
        long dueAt = next.dueAt();
        if (dueAt <= now && next.state() instanceof State.Open && hasRoom(urgent, now)) {
            start(stored, next, urgent, now);
        } else {
            store.replace(stored, next);
            nextDueAt = Math.min(nextDueAt, dueAt);
        }
    }

    /** A newcomer gives way to those that already wait. */
    private boolean hasRoom(boolean urgent, long now) {
        return urgent ? calling.size() < 2 * lane.share() : nextDueAt >= now && calling.size() < lane.share();
    }

    private void startDue(long now, Consumer<Effect> effects) {
        int share = lane.share();
        int room = share - calling.size();
        // A scan costs a seek, so under a backlog it waits for room for many.
        if (room <= share / 8) {
            return;
        }
        List<String> due = new ArrayList<>();
        long from = nextDueAt;
        nextDueAt = NEVER;
        store.scanDue(from, entry -> {
            if (entry.at() > now || due.size() == room) {
                nextDueAt = entry.at();
                return false;
            }
            if (!calling.containsKey(entry.orderId())) {
                due.add(entry.orderId());
            }
            return true;
        });
        for (String orderId : due) {
            Payment payment = store.get(orderId);
            if (payment.state() instanceof State.Open) {
                start(payment, payment, false, now);
            } else {
                Decision decision = machine.overdue(payment);
                store.replace(payment, decision.payment());
                decision.effects().forEach(effects);
            }
        }
    }

    private void start(Payment stored, Payment current, boolean urgent, long now) {
        calling.put(current.orderId(), new Calling(current, stored));
        lane.submit(machine.nextCall(current.orderId(), (State.Open) current.state(), now), urgent);
    }
}
