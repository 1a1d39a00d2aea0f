package dev.payonce.ops.health;

import com.codahale.metrics.health.HealthCheck;
import dev.payonce.runtime.InstanceStatus;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.streams.KafkaStreams;

/** Unhealthy only where a restart may help. No outage of another system is such a case, and no restore. */
public final class LivenessCheck extends HealthCheck {
    private static final int DEATHS_TOO_MANY = 3;
    private static final Duration LATELY = Duration.ofMinutes(2);
    private static final Duration HUNG = Duration.ofMinutes(5);

    private final Supplier<InstanceStatus> status;
    private final Supplier<Optional<String>> kafkaOutage;

    public LivenessCheck(Supplier<InstanceStatus> status, Supplier<Optional<String>> kafkaOutage) {
        this.status = status;
        this.kafkaOutage = kafkaOutage;
    }

    @Override
    protected Result check() {
        InstanceStatus now = status.get();
        long deaths = now.deaths().within(LATELY);
        if (now.state() == KafkaStreams.State.ERROR || now.state() == KafkaStreams.State.PENDING_ERROR) {
            return Result.unhealthy(
                    "Streams has stopped for good. " + now.deaths().lastCause());
        } else if (kafkaOutage.get().isPresent()) {
            return Result.healthy("Waiting for Kafka");
        } else if (deaths >= DEATHS_TOO_MANY) {
            return Result.unhealthy(
                    "Stream threads keep dying, %d in %d minutes: %s",
                    deaths, LATELY.toMinutes(), now.deaths().lastCause());
        }
        return now.sincePoll().compareTo(HUNG) > 0
                ? Result.unhealthy(
                        "A stream thread has hung for %d s", now.sincePoll().toSeconds())
                : Result.healthy();
    }
}
