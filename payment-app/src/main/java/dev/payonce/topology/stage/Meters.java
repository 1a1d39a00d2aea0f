package dev.payonce.topology.stage;

import dev.payonce.outbox.Decoded;
import dev.payonce.payment.Outcome;
import dev.payonce.payment.Refusal;
import io.dropwizard.jackson.JsonSnakeCase;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;

/** Counts what the stages do. Work that a crash rolls back is counted again when it is redone. */
public final class Meters {
    /** Since this instance started. Skipped types and outcomes are by name. */
    @JsonSnakeCase
    public record Totals(
            long records,
            long skips,
            Map<String, Long> skippedTypes,
            long repeats,
            long refused,
            Map<String, Long> outcomes) {}

    private final SkippedTypes skippedTypes = new SkippedTypes();
    private final Drought drought = new Drought();
    private final Counter received;
    private final Counter events;
    private final Counter parked;
    private final Counter repeats;
    private final Map<Decoded.Skipped.Why, CounterDataPoint> skips;
    private final Map<Refusal.Reason, CounterDataPoint> deadLetters;
    private final Map<Outcome.Type, CounterDataPoint> outcomes;

    public Meters(PrometheusRegistry registry) {
        received = counter("payonce_records_total", "Records read from the orders topic")
                .register(registry);
        events = counter("payonce_events_total", "Order events and commands decoded, with their repeats")
                .register(registry);
        parked = counter("payonce_parked_total", "Records set aside to wait for their Avro schema")
                .register(registry);
        repeats = counter("payonce_repeats_total", "Events dropped as repeats").register(registry);
        skips = each(
                Decoded.Skipped.Why.class,
                Decoded.Skipped.Why::code,
                counter("payonce_skips_total", "Records that are no order event")
                        .labelNames("reason")
                        .register(registry));
        CounterWithCallback.builder()
                .name("payonce_skipped_types_total")
                .help("Records of other types than ours")
                .labelNames("type")
                .callback(report ->
                        skippedTypes.counts().forEach((type, count) -> report.call(count.doubleValue(), type)))
                .register(registry);
        deadLetters = each(
                Refusal.Reason.class,
                Refusal.Reason::code,
                counter("payonce_dead_letters_total", "Dead letters written")
                        .labelNames("reason")
                        .register(registry));
        outcomes = each(
                Outcome.Type.class,
                Outcome.Type::eventType,
                counter("payonce_outcomes_total", "Outcomes told to the saga")
                        .labelNames("type")
                        .register(registry));
    }

    public Totals totals() {
        Map<String, Long> byType = new TreeMap<>();
        outcomes.forEach((type, count) -> byType.put(type.eventType(), count.getLongValue()));
        return new Totals(
                received.getLongValue(),
                sum(skips),
                skippedTypes.counts(),
                repeats.getLongValue(),
                sum(deadLetters),
                byType);
    }

    public Drought drought() {
        return drought;
    }

    public void received() {
        received.inc();
    }

    void event(long now) {
        events.inc();
        drought.event(now);
    }

    void parked() {
        parked.inc();
    }

    public void repeat() {
        repeats.inc();
    }

    public void skipped(Decoded.Skipped skipped) {
        Objects.requireNonNull(skips.get(skipped.why())).inc();
    }

    /** A type that the settings say to ignore is expected, and so is no sign of a drought. */
    public void skippedType(String type, boolean expected, long now) {
        String name = skippedTypes.count(type);
        if (!expected) {
            drought.skipped(name, now);
        }
    }

    public void undecodable(Refusal.Reason reason, long now) {
        drought.refused(reason, now);
    }

    void deadLetter(Refusal.Reason reason) {
        Objects.requireNonNull(deadLetters.get(reason)).inc();
    }

    void outcome(Outcome outcome) {
        Objects.requireNonNull(outcomes.get(outcome.type())).inc();
    }

    private static long sum(Map<?, CounterDataPoint> counts) {
        return counts.values().stream()
                .mapToLong(CounterDataPoint::getLongValue)
                .sum();
    }

    private static Counter.Builder counter(String name, String help) {
        return Counter.builder().name(name).help(help).withoutExemplars();
    }

    /** Every label exists from the start, so that an alert sees the first increase. */
    private static <E extends Enum<E>> Map<E, CounterDataPoint> each(
            Class<E> type, Function<E, String> label, Counter counter) {
        Map<E, CounterDataPoint> points = new EnumMap<>(type);
        for (E value : type.getEnumConstants()) {
            points.put(value, counter.labelValues(label.apply(value)));
        }
        return points;
    }
}
