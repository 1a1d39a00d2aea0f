package dev.payonce.ops.metrics;

import dev.payonce.runtime.LedgerView;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;

/** Counts what waits on this instance, off the stream threads. A million may, so it spaces its scans by what they cost. */
public final class OpenPaymentCounter {
    private static final int OLDEST_KEPT = 10;

    /** Resting this many times as long as a scan took keeps to a hundredth of a core. */
    private static final int REST_FACTOR = 100;

    public record Count(long open, long stuck, long parked, List<OpenPayment> oldest) {}

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Duration stuckAfter;
    private final InstantSource clock;
    private volatile Count latest = new Count(0, 0, 0, List.of());
    private Set<Integer> counted = Set.of();
    private Instant restUntil = Instant.MIN;

    public OpenPaymentCounter(Duration stuckAfter, InstantSource clock) {
        this.stuckAfter = stuckAfter;
        this.clock = clock;
    }

    public Count latest() {
        return latest;
    }

    public Duration stuckAfter() {
        return stuckAfter;
    }

    /** A payment that has been open since before this, in epoch milliseconds, is stuck. */
    public long stuckBefore() {
        return clock.millis() - stuckAfter.toMillis();
    }

    double oldestAgeSeconds() {
        List<OpenPayment> oldest = latest.oldest();
        return oldest.isEmpty() ? 0 : Math.max(0, clock.millis() - oldest.get(0).since()) / 1000.0;
    }

    /** Scans if it has rested enough, or if partitions have moved. One thread calls this. */
    public void refresh(LedgerView ledger) {
        Set<Integer> partitions = ledger.partitions();
        if (partitions.equals(counted) && clock.instant().isBefore(restUntil)) {
            return;
        }
        long cpuBefore = threads.getCurrentThreadCpuTime();
        latest = count(ledger, partitions);
        counted = partitions;
        restUntil = clock.instant().plusNanos(REST_FACTOR * (threads.getCurrentThreadCpuTime() - cpuBefore));
    }

    private Count count(LedgerView ledger, Set<Integer> partitions) {
        long stuckBefore = stuckBefore();
        LongAdder open = new LongAdder();
        LongAdder stuck = new LongAdder();
        OpenPayment.Oldest oldest = new OpenPayment.Oldest(OLDEST_KEPT);
        for (int partition : partitions) {
            ledger.scanOpen(partition, due -> {
                open.increment();
                stuck.add(due.since() < stuckBefore ? 1 : 0);
                oldest.accept(new OpenPayment(due.since(), due.orderId()));
            });
        }
        return new Count(open.sum(), stuck.sum(), ledger.countParked(), oldest.inOrder());
    }
}
