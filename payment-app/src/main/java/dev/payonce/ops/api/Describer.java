package dev.payonce.ops.api;

import com.codahale.metrics.health.HealthCheck;
import dev.payonce.ops.health.OutageCheck;
import dev.payonce.ops.metrics.ExternalOrderCounter;
import dev.payonce.ops.metrics.OpenPaymentCounter;
import dev.payonce.ops.metrics.Trend;
import dev.payonce.payment.PaymentIds;
import dev.payonce.runtime.PaymentStreams;
import dev.payonce.topology.PaymentTopology;
import dev.payonce.topology.stage.NoOwnerException;
import java.util.List;
import java.util.function.Supplier;

/** Puts this instance's {@link InstanceView} together, from what is already counted. */
public record Describer(
        PaymentStreams streams,
        PaymentTopology.Parts parts,
        PaymentIds ids,
        OpenPaymentCounter counter,
        ExternalOrderCounter external,
        Trend trend,
        Supplier<List<HealthCheck.Result>> health)
        implements Supplier<InstanceView> {
    @Override
    public InstanceView get() {
        List<HealthCheck.Result> results = health.get();
        OpenPaymentCounter.Count count = counter.latest();
        return new InstanceView(
                streams.self().toString(),
                results.stream().allMatch(HealthCheck.Result::isHealthy),
                results.stream()
                        .filter(result -> !OutageCheck.isClear(result))
                        .map(result -> String.valueOf(result.getMessage()))
                        .distinct()
                        .toList(),
                streams.status().partitions(),
                parts.dispatcher().breakerState().code(),
                count.open(),
                count.stuck(),
                count.parked(),
                external.latest(),
                oldestStuck(count),
                parts.meters().totals(),
                trend.samples());
    }

    private List<PaymentView> oldestStuck(OpenPaymentCounter.Count count) {
        try {
            return count.oldest().stream()
                    .filter(place -> place.since() < counter.stuckBefore())
                    .flatMap(place -> streams.ledger().find(place.orderId()).stream())
                    .filter(payment -> payment.openSince().isPresent())
                    .map(payment -> PaymentView.of(payment, ids))
                    .toList();
        } catch (NoOwnerException moved) {
            // Their new owner lists them.
            return List.of();
        }
    }
}
