package dev.payonce.ops.health;

import com.codahale.metrics.health.HealthCheck;
import dev.payonce.runtime.InstanceStatus;
import java.time.Duration;
import java.util.function.Supplier;
import org.apache.kafka.streams.KafkaStreams;

/** Readiness: healthy once the instance processes, and through a rebalance that does not stop it for long. */
public final class ProcessingCheck extends HealthCheck {
    private static final Duration LONGEST_REBALANCE = Duration.ofSeconds(15);
    private static final Duration LONGEST_WITHOUT_POLL = Duration.ofSeconds(25);

    /** Longer than the gap between a replacement's start and its own death, so that a loop never shows green. */
    private static final Duration PROBATION = Duration.ofSeconds(15);

    private final Supplier<InstanceStatus> status;

    public ProcessingCheck(Supplier<InstanceStatus> status) {
        this.status = status;
    }

    @Override
    protected Result check() {
        InstanceStatus now = status.get();
        if (now.waitingFor() != null) {
            return Result.unhealthy(now.waitingFor());
        } else if (now.deaths().within(PROBATION) > 0) {
            return Result.unhealthy("A stream thread died, and its replacement is on probation: "
                    + now.deaths().lastCause());
        } else if (now.sincePoll().compareTo(LONGEST_WITHOUT_POLL) > 0) {
            return Result.unhealthy(
                    "A stream thread has been blocked for %d s", now.sincePoll().toSeconds());
        } else if (now.state() == KafkaStreams.State.RUNNING) {
            return Result.healthy("Runs %d partitions of the ledger", now.partitions());
        }
        return now.state() == KafkaStreams.State.REBALANCING
                ? whileRebalancing(now)
                : Result.unhealthy("Streams is " + now.state());
    }

    private static Result whileRebalancing(InstanceStatus now) {
        InstanceStatus.Restore restore = now.restore();
        boolean restoring = restore.remaining() > 0;
        String doing = restoring
                ? "Restoring state: %d%% (%d of %d records)"
                        .formatted(100 * restore.done() / restore.total(), restore.done(), restore.total())
                : "Rebalancing: the instances are sharing out the partitions";
        boolean processes = now.sinceRunning() != null
                && (now.sinceRunning().compareTo(LONGEST_REBALANCE) < 0 || (restoring && now.partitions() > 0));
        return processes ? Result.healthy(doing) : Result.unhealthy(doing);
    }
}
