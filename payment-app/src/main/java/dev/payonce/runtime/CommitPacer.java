package dev.payonce.runtime;

import dev.payonce.bank.Breaker;
import dev.payonce.bank.Dispatcher;
import dev.payonce.topology.stage.Pacing;
import dev.payonce.topology.stage.Stage;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/**
 * Decides how long a stream thread waits for records, and when it commits. An order passes three commits, so a thread
 * commits the moment it runs dry; under a backlog, {@code commit.interval.ms} spreads their cost instead.
 */
public final class CommitPacer {
    static final int MAX_POLL_RECORDS = 2_000;

    /** Under a backlog, polls come back empty for this long while a fetch is on its way. */
    private static final long FETCH_GAP_NANOS = Duration.ofMillis(30).toNanos();

    /**
     * Time for the broker to finish the last transaction. It makes a write that comes sooner wait 20 ms, and what that
     * transaction wrote for the next stage would miss this one.
     */
    private static final long COMMIT_GAP_NANOS = Duration.ofMillis(4).toNanos();

    private static final long BANK_BOUND_COMMIT_NANOS = Duration.ofMillis(200).toNanos();
    private static final Duration ANSWER_WAIT = Duration.ofMillis(1);
    private static final Duration OUTAGE_WAIT = Duration.ofMillis(20);

    private final Dispatcher dispatcher;

    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<OfThread> threads = ThreadLocal.withInitial(OfThread::new);

    public CommitPacer(Dispatcher dispatcher) {
        this.dispatcher = dispatcher;
    }

    public OfThread ofThisThread() {
        return threads.get();
    }

    public final class OfThread implements Pacing {
        private final Set<Stage> stages = new HashSet<>();
        private boolean uncommitted;
        private boolean dry;
        private boolean committing;
        private long lastFullPoll = System.nanoTime() - FETCH_GAP_NANOS;
        private long lastCommit = System.nanoTime();

        @Override
        public void join(Stage stage) {
            stages.add(stage);
        }

        @Override
        public void leave(Stage stage) {
            stages.remove(stage);
        }

        @Override
        public void worked() {
            uncommitted = true;
        }

        Duration pollWait(Duration idle) {
            if (committing) {
                committing = false;
                lastCommit = System.nanoTime();
            }
            if (uncommitted && !stages.isEmpty()) {
                return mayCommit() ? Duration.ZERO : ANSWER_WAIT;
            }
            for (Stage stage : stages) {
                if (stage.awaitsAnswers()) {
                    return dispatcher.breakerState() == Breaker.State.OPEN ? OUTAGE_WAIT : ANSWER_WAIT;
                }
            }
            return idle;
        }

        void polled(int records) {
            dry = records == 0;
            if (records >= MAX_POLL_RECORDS) {
                lastFullPoll = System.nanoTime();
            }
        }

        @Override
        public boolean shouldCommit() {
            if (!uncommitted || !dry || !mayCommit()) {
                return false;
            }
            uncommitted = false;
            dry = false;
            committing = true;
            return true;
        }

        private boolean mayCommit() {
            long now = System.nanoTime();
            return now - lastFullPoll >= FETCH_GAP_NANOS
                    && now - lastCommit >= COMMIT_GAP_NANOS
                    && (now - lastCommit >= BANK_BOUND_COMMIT_NANOS || !dispatcher.isBacklogged());
        }
    }
}
