package dev.payonce.bank;

import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets an instance's calls out to the bank, bounded in number and rate, behind a breaker. It has no thread of its own:
 * calls leave when a stream thread pumps, or when an answer makes room. Whatever the adapter does, each call gets
 * one answer, and gets it in time.
 */
public final class Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final BankAnswer OVERDUE = new BankAnswer.Unknown("the adapter gave no answer in time");
    private static final BankAnswer THROWN = new BankAnswer.Unknown("the adapter threw an exception");

    /** Calls that may wait on the heap for each that is open. They keep the bank busy while a stream thread commits. */
    private static final int QUEUE_FACTOR = 8;

    private static final int QUEUE_SECONDS = 30;

    /**
     * What the bank may be asked for.
     *
     * @param rateLimit calls a second for the whole account, or 0; an instance takes the share of the ledger's
     *     {@code partitions} that it owns
     * @param timeout how many milliseconds a call may take
     */
    public record Budget(int maxInFlight, int rateLimit, int partitions, long timeout) {}

    /** {@code refusalStands} comes with a look-up, as {@link RefusalJudge} finds. */
    public record Answered(BankCall call, BankAnswer answer, boolean refusalStands) {}

    /** Hears of each answer, on any thread. */
    public interface Observer {
        void answered(BankCall call, BankAnswer answer, long millis);
    }

    private record Queued(BankCall call, Lane lane) {}

    /** A call that the adapter has been given. */
    private static final class Flight {
        final BankCall call;
        final Lane lane;
        final long number;
        final long leftAt;

        /** The thread that is inside the adapter's {@code call}. Others only find that it is not they. */
        @Nullable
        Thread caller;

        Flight(Queued queued, long number, long leftAt) {
            this.call = queued.call();
            this.lane = queued.lane();
            this.number = number;
            this.leftAt = leftAt;
        }
    }

    private final Bank bank;
    private final Budget budget;
    private final InstantSource clock;
    private final Observer observer;
    private final int capacity;

    private final Deque<Queued> queue = new ArrayDeque<>();
    private final Breaker breaker = new Breaker();
    private final TokenBucket bucket = new TokenBucket();
    private final RefusalJudge refusals;

    /** Oldest first, so only the first can be the next to be overdue. */
    private final Set<Flight> flights = new LinkedHashSet<>();

    private long callsMade;
    private int lanes;

    public Dispatcher(Bank bank, Budget budget, InstantSource clock, Observer observer) {
        this.bank = bank;
        this.budget = budget;
        this.clock = clock;
        this.observer = observer;
        this.refusals = new RefusalJudge(2 * budget.timeout());
        long sendable = budget.rateLimit() == 0 ? Long.MAX_VALUE : (long) budget.rateLimit() * QUEUE_SECONDS;
        this.capacity = (int) Math.min((long) budget.maxInFlight() * QUEUE_FACTOR, sendable);
    }

    /** One for each partition of the ledger that this instance owns. */
    public synchronized Lane openLane() {
        lanes++;
        return new Lane();
    }

    public synchronized int inFlight() {
        return flights.size();
    }

    public synchronized int queued() {
        return queue.size();
    }

    /** Whether the bank, not the input, sets the pace. */
    public synchronized boolean isBacklogged() {
        return queue.size() > budget.maxInFlight() / 2;
    }

    public synchronized Breaker.State breakerState() {
        return breaker.state();
    }

    private void pump() {
        for (Flight next = admit(); next != null; next = admit()) {
            launch(next);
        }
    }

    private synchronized @Nullable Flight admit() {
        if (queue.isEmpty()) {
            return null;
        }
        long now = clock.millis();
        while (!queue.isEmpty() && queue.getFirst().call().hasLapsed(now)) {
            Queued lapsed = queue.removeFirst();
            lapsed.lane().answers.add(new Answered(lapsed.call(), new BankAnswer.Lapsed(), false));
        }
        if (queue.isEmpty() || flights.size() >= budget.maxInFlight() || !bucket.tryTake(rate(now), now)) {
            return null;
        }
        Flight flight = new Flight(queue.removeFirst(), ++callsMade, now);
        flights.add(flight);
        breaker.onCall();
        refusals.onCall(flight.call);
        return flight;
    }

    @SuppressWarnings("ReferenceEquality")
    private void launch(Flight flight) {
        // A call that has been given up must not leave afterwards, from a slow adapter or after a pause.
        BankCall call = flight.call instanceof BankCall.Send send
                ? new BankCall.Send(
                        send.subject(), send.key(), Math.min(send.sendBy(), flight.leftAt + budget.timeout()))
                : flight.call;
        flight.caller = Thread.currentThread();
        try {
            make(call, answer -> {
                end(flight, AnswerFilter.apply(answer));
                // From inside the call, this would take a level of the stack for each call in the queue.
                if (flight.caller != Thread.currentThread()) {
                    pump();
                }
            });
        } catch (Exception | LinkageError | AssertionError thrown) {
            // Its message can quote a request or an answer.
            LOG.debug("The adapter threw {} at {}", thrown.getClass().getName(), thrown.getStackTrace());
            end(flight, THROWN);
        } finally {
            flight.caller = null;
        }
    }

    /** A charge that an operator has named is fetched by its id, which works even where look-ups lag or fail. */
    private void make(BankCall call, Consumer<BankAnswer> onAnswer) {
        if (call instanceof BankCall.LookUp lookUp
                && lookUp.claimedId() != null
                && call.subject() instanceof BankCall.Charge charge) {
            var unused = bank.fetchCharge(lookUp.claimedId())
                    .thenAccept(report -> onAnswer.accept(report.asAnswerAbout(charge)));
        } else {
            bank.call(call, onAnswer);
        }
    }

    private void endOverdue() {
        for (Flight overdue = firstOverdue(); overdue != null; overdue = firstOverdue()) {
            end(overdue, OVERDUE);
        }
    }

    /** A quarter more than the time-out lets the adapter's own time-out come first, which knows more of the cause. */
    private synchronized @Nullable Flight firstOverdue() {
        if (flights.isEmpty()) {
            return null;
        }
        Flight oldest = flights.iterator().next();
        return clock.millis() - oldest.leftAt > budget.timeout() + budget.timeout() / 4 ? oldest : null;
    }

    private double rate(long now) {
        double healthy = breaker.rate(now);
        return budget.rateLimit() == 0
                ? healthy
                : Math.min(healthy, (double) budget.rateLimit() * lanes / budget.partitions());
    }

    /** Only a call's first end counts. */
    private void end(Flight flight, BankAnswer given) {
        long now = clock.millis();
        BankAnswer answer;
        boolean refusalStands;
        synchronized (this) {
            if (!flights.remove(flight)) {
                return;
            }
            answer = refusals.onAnswer(flight.call, flight.number, given, now);
            refusalStands = flight.call instanceof BankCall.LookUp lookUp
                    && answer instanceof BankAnswer.Found
                    && refusals.stands(lookUp, now);
            // A bank that refuses every order is not well for answering look-ups, or for replaying its refusals.
            boolean provesNothing = answer instanceof BankAnswer.Found || answer instanceof BankAnswer.ErrorReplayed;
            if (!(provesNothing && refusals.isInARun())) {
                breaker.onAnswer(answer, now);
            }
        }
        flight.lane.answers.add(new Answered(flight.call, answer, refusalStands));
        observer.answered(flight.call, answer, now - flight.leftAt);
    }

    /** One ledger partition's way to the bank, and back to its stream thread. */
    public final class Lane implements AutoCloseable {
        private final Queue<Answered> answers = new ConcurrentLinkedQueue<>();

        private Lane() {}

        /** How many unanswered calls this lane should hold. The rest of its backlog belongs on disk. */
        public int share() {
            synchronized (Dispatcher.this) {
                return Math.max(1, capacity / Math.max(1, lanes));
            }
        }

        /** Queues a call until the next {@link #pump}; an urgent one goes to the front. */
        public void submit(BankCall call, boolean urgent) {
            synchronized (Dispatcher.this) {
                if (urgent) {
                    queue.addFirst(new Queued(call, this));
                } else {
                    queue.addLast(new Queued(call, this));
                }
            }
        }

        /** Ends the calls that are overdue, and lets out those that may leave. */
        public void pump() {
            endOverdue();
            Dispatcher.this.pump();
        }

        public @Nullable Answered nextAnswer() {
            return answers.poll();
        }

        /** Drops the calls that have not left. The partition's next owner makes them. */
        @Override
        public void close() {
            synchronized (Dispatcher.this) {
                lanes--;
                queue.removeIf(queued -> queued.lane() == this);
            }
        }
    }
}
