package dev.payonce.ops.metrics;

import dev.payonce.payment.State;
import dev.payonce.runtime.LedgerView;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Counts the external orders on this instance, off the stream threads. That takes a scan of every payment, so scans are
 * spaced by what they cost. An index would be prompt, but it would be one more store to write, restore and migrate, for
 * a figure that moves only during a take-over.
 */
public final class ExternalOrderCounter {
    private static final Duration LEAST_REST = Duration.ofSeconds(5);

    /** Resting this many times as long as a scan took keeps to a five-hundredth of a core. */
    private static final int REST_FACTOR = 500;

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final InstantSource clock;
    private final Map<Integer, Long> byPartition = new HashMap<>();
    private volatile @Nullable Long latest;
    private Instant restUntil = Instant.MIN;

    public ExternalOrderCounter(InstantSource clock) {
        this.clock = clock;
    }

    /** Null while a partition that runs here has yet to be counted. */
    public @Nullable Long latest() {
        return latest;
    }

    /** One thread calls this. */
    public void refresh(LedgerView ledger) {
        refresh(ledger.partitions(), partition -> {
            LongAdder count = new LongAdder();
            ledger.scanPayments(partition, payment -> count.add(payment.state() instanceof State.External ? 1 : 0));
            return count.sum();
        });
    }

    /** Counts the partitions that are new here, and the others too if it has rested enough. */
    void refresh(Set<Integer> partitions, IntToLongFunction scan) {
        byPartition.keySet().retainAll(partitions);
        if (byPartition.size() < partitions.size()) {
            latest = null;
        }
        boolean rested = !clock.instant().isBefore(restUntil);
        long cpuBefore = threads.getCurrentThreadCpuTime();
        for (int partition : partitions) {
            if (rested || !byPartition.containsKey(partition)) {
                byPartition.put(partition, scan.applyAsLong(partition));
            }
        }
        latest = byPartition.values().stream().mapToLong(Long::longValue).sum();
        if (rested) {
            restUntil = clock.instant()
                    .plus(LEAST_REST)
                    .plusNanos(REST_FACTOR * (threads.getCurrentThreadCpuTime() - cpuBefore));
        }
    }
}
