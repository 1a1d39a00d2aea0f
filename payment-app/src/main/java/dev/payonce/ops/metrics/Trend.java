package dev.payonce.ops.metrics;

import dev.payonce.topology.stage.Meters;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** The last few minutes of this instance's counters, so that the console's plots are full when it opens. */
public final class Trend {
    public static final Duration PERIOD = Duration.ofSeconds(2);
    private static final int KEPT = 150;

    /** What happened in the {@code millis} up to {@code at}. {@code latency} counts calls by {@link BankWatch#boundsMillis}. */
    public record Sample(long at, long millis, long records, long outcomes, List<Long> latency) {}

    private final Deque<Sample> samples = new ArrayDeque<>();
    private final Meters meters;
    private final BankWatch bank;
    private final InstantSource clock;
    private Sample totals;

    public Trend(Meters meters, BankWatch bank, InstantSource clock) {
        this.meters = meters;
        this.bank = bank;
        this.clock = clock;
        this.totals = read();
    }

    public synchronized void sample() {
        Sample before = totals;
        Sample now = read();
        totals = now;
        List<Long> calls = IntStream.range(0, now.latency().size())
                .mapToObj(bucket -> now.latency().get(bucket) - before.latency().get(bucket))
                .toList();
        samples.addLast(new Sample(
                now.at(),
                now.at() - before.at(),
                now.records() - before.records(),
                now.outcomes() - before.outcomes(),
                calls));
        if (samples.size() > KEPT) {
            samples.removeFirst();
        }
    }

    public synchronized List<Sample> samples() {
        return List.copyOf(samples);
    }

    private Sample read() {
        Meters.Totals counted = meters.totals();
        long outcomes =
                counted.outcomes().values().stream().mapToLong(Long::longValue).sum();
        return new Sample(clock.millis(), 0, counted.records(), outcomes, bank.latencyCounts());
    }
}
