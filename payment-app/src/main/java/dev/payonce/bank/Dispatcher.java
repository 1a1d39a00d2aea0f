package dev.payonce.bank;

import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Lets an instance's calls out to the bank, bounded in number and rate, behind a breaker. It has no thread of its own:
 * calls leave when a stream thread pumps, or when an answer makes room.
 */
public final class Dispatcher {
    /** Calls that may wait on the heap for each that is open. They keep the bank busy while a stream thread commits. */
    private static final int QUEUE_FACTOR = 8;

    private static final int QUEUE_SECONDS = 30;

    /**
     * What the bank may be asked for.
     *
     * @param rateLimit calls a second for the whole account, or 0; an instance takes the share of the ledger's
     *     {@code partitions} that it owns
     */
    public record Budget(int maxInFlight, int rateLimit, int partitions) {}

    public record Answered(BankCall call, BankAnswer answer) {}

    /** Hears of each answer, on the adapter's thread. */
    public interface Observer {
        void answered(BankCall call, BankAnswer answer, long millis);
    }

    private record Queued(BankCall call, Lane lane) {}

    private final Bank bank;
    private final Budget budget;
    private final InstantSource clock;
    private final Observer observer;
    private final int capacity;

    private final Deque<Queued> queue = new ArrayDeque<>();
    private final Breaker breaker = new Breaker();
    private final TokenBucket bucket = new TokenBucket();
    private int inFlight;
    private int lanes;

    public Dispatcher(Bank bank, Budget budget, InstantSource clock, Observer observer) {
        this.bank = bank;
        this.budget = budget;
        this.clock = clock;
        this.observer = observer;
        long sendable = budget.rateLimit() == 0 ? Long.MAX_VALUE : (long) budget.rateLimit() * QUEUE_SECONDS;
        this.capacity = (int) Math.min((long) budget.maxInFlight() * QUEUE_FACTOR, sendable);
    }

    /** One for each partition of the ledger that this instance owns. */
    public synchronized Lane openLane() {
        lanes++;
        return new Lane();
    }

    public synchronized int inFlight() {
        return inFlight;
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
        long now = clock.millis();
        for (Queued next = admit(now); next != null; next = admit(now)) {
            Queued leaving = next;
            bank.call(leaving.call(), answer -> onAnswer(leaving, answer, now));
        }
    }

    private synchronized @Nullable Queued admit(long now) {
        while (!queue.isEmpty() && queue.getFirst().call().hasLapsed(now)) {
            Queued lapsed = queue.removeFirst();
            lapsed.lane().answers.add(new Answered(lapsed.call(), new BankAnswer.Lapsed()));
        }
        if (queue.isEmpty() || inFlight >= budget.maxInFlight() || !bucket.tryTake(rate(now), now)) {
            return null;
        }
        inFlight++;
        breaker.onCall();
        return queue.removeFirst();
    }

    private double rate(long now) {
        double healthy = breaker.rate(now);
        return budget.rateLimit() == 0
                ? healthy
                : Math.min(healthy, (double) budget.rateLimit() * lanes / budget.partitions());
    }

    private void onAnswer(Queued sent, BankAnswer answer, long sentAt) {
        long now = clock.millis();
        sent.lane().answers.add(new Answered(sent.call(), answer));
        synchronized (this) {
            inFlight--;
            breaker.onAnswer(answer, now);
        }
        observer.answered(sent.call(), answer, now - sentAt);
        pump();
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

        public void pump() {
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
