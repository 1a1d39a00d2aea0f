package dev.payonce.ops.health;

import com.codahale.metrics.health.HealthCheck;
import java.util.Optional;
import java.util.function.Supplier;

/** Reports another system's outage. */
public final class OutageCheck extends HealthCheck {
    private static final String DEGRADED = "degraded";

    private final Supplier<Optional<String>> outage;
    private final boolean stopsProcessing;

    private OutageCheck(Supplier<Optional<String>> outage, boolean stopsProcessing) {
        this.outage = outage;
        this.stopsProcessing = stopsProcessing;
    }

    /** For a system without which the instance does nothing. */
    public static OutageCheck vital(Supplier<Optional<String>> outage) {
        return new OutageCheck(outage, true);
    }

    /** For a system whose outage the instance waits out by design. It stays healthy, and says {@code degraded}. */
    public static OutageCheck tolerated(Supplier<Optional<String>> outage) {
        return new OutageCheck(outage, false);
    }

    /** Whether a result, of any check, is healthy and not degraded. */
    public static boolean isClear(Result result) {
        return result.isHealthy()
                && (result.getDetails() == null || !result.getDetails().containsKey(DEGRADED));
    }

    static Result degraded(String why) {
        return Result.builder()
                .healthy()
                .withMessage(why)
                .withDetail(DEGRADED, true)
                .build();
    }

    @Override
    protected Result check() {
        return outage.get()
                .map(why -> stopsProcessing ? Result.unhealthy(why) : degraded(why))
                .orElseGet(Result::healthy);
    }
}
