package dev.payonce.ops.api;

import dev.payonce.ops.metrics.Trend;
import dev.payonce.topology.stage.Meters;
import io.dropwizard.jackson.JsonSnakeCase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one instance says of itself. Its totals count from its start.
 *
 * @param troubles what its health checks have to report
 * @param external its external orders; null until it has counted them
 * @param oldestStuck the first few of its stuck payments
 */
@JsonSnakeCase
public record InstanceView(
        String address,
        boolean healthy,
        List<String> troubles,
        int partitions,
        String breaker,
        long open,
        long stuck,
        long parked,
        @Nullable Long external,
        List<PaymentView> oldestStuck,
        Meters.Totals totals,
        List<Trend.Sample> trend) {}
