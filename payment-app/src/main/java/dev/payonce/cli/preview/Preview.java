package dev.payonce.cli.preview;

import dev.payonce.outbox.Decoded;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.outbox.SchemaWait;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Refusal;
import dev.payonce.topology.stage.ChargeFrom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the service would do with each of some records, in their order. */
public record Preview(List<Entry> entries) {

    public record Entry(Sample sample, Decoded decoded, DryRun.Line line) {
        public Optional<OrderEvent> event() {
            return decoded instanceof Decoded.Event event ? Optional.of(event.event()) : Optional.empty();
        }

        public Optional<OrderEvent.Created> order() {
            return event().filter(OrderEvent.Created.class::isInstance).map(OrderEvent.Created.class::cast);
        }

        /** Why the decoder refused the record. What the stages after it refuse is only in the line. */
        public Optional<Refusal> refusal() {
            return decoded instanceof Decoded.Refused refused ? Optional.of(refused.refusal()) : Optional.empty();
        }

        public boolean isRefusedFor(Refusal.Reason reason) {
            return refusal().filter(refusal -> refusal.reason() == reason).isPresent();
        }

        public Optional<String> skippedType() {
            return decoded instanceof Decoded.Skipped skipped ? Optional.ofNullable(skipped.type()) : Optional.empty();
        }
    }

    /** Waits a few seconds in all for schemas. */
    public static Preview of(List<Sample> samples, OutboxDecoder decoder, ChargeFrom chargeFrom) {
        DryRun dryRun = new DryRun(chargeFrom);
        List<Entry> entries = new ArrayList<>();
        SchemaWait schemas = new SchemaWait(Duration.ofSeconds(3));
        for (Sample sample : samples) {
            Decoded decoded = schemas.decode(() -> decoder.decode(
                    sample.key(), sample.value(), sample.headers(), chargeFrom.excludes(sample.timestamp())));
            entries.add(new Entry(sample, decoded, dryRun.next(decoded, sample.timestamp())));
        }
        return new Preview(entries);
    }

    public long count(Predicate<Entry> wanted) {
        return entries.stream().filter(wanted).count();
    }

    public long count(String verdict) {
        return count(entry -> entry.line().verdict().equals(verdict));
    }

    public long refusedFor(Refusal.Reason reason) {
        return count(entry -> entry.isRefusedFor(reason));
    }

    /** A line for each type that is skipped, with its count. */
    public List<String> skippedTypes() {
        List<String> lines = new ArrayList<>();
        tally(entries.stream().flatMap(entry -> entry.skippedType().stream()))
                .forEach((type, count) -> lines.add("Skipped type " + type + ": " + count));
        return lines;
    }

    /** Such as "Records: 3, cancel: 1, charge: 2." */
    public String totals() {
        StringBuilder totals = new StringBuilder("Records: " + entries.size());
        tally(entries.stream().map(entry -> entry.line().verdict()))
                .forEach((verdict, count) -> totals.append(", " + verdict + ": " + count));
        return totals + ".";
    }

    private static Map<String, Long> tally(Stream<String> names) {
        return names.collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()));
    }
}
