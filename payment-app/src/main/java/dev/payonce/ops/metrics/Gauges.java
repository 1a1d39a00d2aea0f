package dev.payonce.ops.metrics;

import com.codahale.metrics.health.HealthCheckRegistry;
import dev.payonce.bank.Breaker;
import dev.payonce.bank.Dispatcher;
import dev.payonce.ops.health.InputCheck;
import dev.payonce.ops.health.OutageCheck;
import dev.payonce.runtime.PaymentStreams;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The metrics that are read when Prometheus asks, and so cost a payment nothing. */
public record Gauges(PrometheusRegistry registry) {
    public Gauges of(OpenPaymentCounter counter) {
        gauge(
                "payonce_open_payments",
                "Payments that wait for the bank, or for the order that a cancellation names",
                () -> counter.latest().open());
        gauge(
                "payonce_stuck_payments",
                "Payments open for longer than STUCK_AFTER",
                () -> counter.latest().stuck());
        gauge("payonce_oldest_open_payment_seconds", "Age of the oldest open payment", counter::oldestAgeSeconds);
        gauge(
                "payonce_parked_records",
                "Records that wait for their schema or their replay",
                () -> counter.latest().parked());
        return this;
    }

    public Gauges of(ExternalOrderCounter counter) {
        GaugeWithCallback.builder()
                .name("payonce_external_orders")
                .help("Orders that are set aside as another system's to charge")
                .callback(
                        report -> Optional.ofNullable(counter.latest()).ifPresent(count -> report.call((double) count)))
                .register(registry);
        return this;
    }

    public Gauges of(Dispatcher dispatcher) {
        gauge("payonce_bank_calls_in_flight", "Calls open now", dispatcher::inFlight);
        gauge("payonce_bank_calls_queued", "Calls in memory that wait to leave", dispatcher::queued);
        labelled("payonce_breaker_state", "1 for the state that the breaker is in", "state", report -> {
            Breaker.State now = dispatcher.breakerState();
            for (Breaker.State state : Breaker.State.values()) {
                report.call(state == now ? 1 : 0, state.code());
            }
        });
        return this;
    }

    public Gauges of(PaymentStreams streams) {
        gauge(
                "payonce_partitions",
                "Partitions of the ledger that run here",
                () -> streams.status().partitions());
        gauge(
                "payonce_restore_remaining_records",
                "Records to restore before all that is assigned here runs",
                () -> streams.status().restore().remaining());
        gauge(
                "payonce_standby_lag_records",
                "Records by which the standby copies here are behind",
                () -> streams.status().standbyLag());
        labelled(
                "payonce_lag_records",
                "Offsets that a stage has yet to commit, over all instances",
                "stage",
                report -> streams.lag().forEach((stage, lag) -> report.call(lag.doubleValue(), stage)));
        CounterWithCallback.builder()
                .name("payonce_thread_deaths_total")
                .help("Stream threads that died and were replaced")
                .callback(
                        report -> report.call((double) streams.status().deaths().total()))
                .register(registry);
        return this;
    }

    public Gauges of(HealthCheckRegistry checks, List<String> names) {
        labelled("payonce_healthy", "1 while a health check has nothing to report", "check", report -> {
            for (String name : names) {
                report.call(OutageCheck.isClear(checks.runHealthCheck(name)) ? 1 : 0, name);
            }
        });
        return this;
    }

    public Gauges of(InputCheck input) {
        labelled("payonce_input_trouble", "1 while the check input reports this reason", "reason", report -> {
            for (InputCheck.Reason reason : input.reasons()) {
                report.call(reason.finding().get().isPresent() ? 1 : 0, reason.code());
            }
        });
        return this;
    }

    public void ofJvm() {
        JvmMemoryMetrics.builder().register(registry);
        JvmGarbageCollectorMetrics.builder().register(registry);
        ProcessMetrics.builder().register(registry);
    }

    private void gauge(String name, String help, Supplier<Number> value) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .callback(report -> report.call(value.get().doubleValue()))
                .register(registry);
    }

    private void labelled(String name, String help, String label, Consumer<GaugeWithCallback.Callback> values) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames(label)
                .callback(values)
                .register(registry);
    }
}
