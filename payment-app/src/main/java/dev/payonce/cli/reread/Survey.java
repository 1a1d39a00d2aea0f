package dev.payonce.cli.reread;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import dev.payonce.kafka.ConsumerGroup.Position;
import dev.payonce.topology.stage.SkippedTypes;
import java.io.PrintStream;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** What one pass over the orders topics found. */
final class Survey {
    private final Multiset<Verdict> verdicts = EnumMultiset.create(Verdict.class);
    private final SkippedTypes mapped = new SkippedTypes();
    private final SkippedTypes unmapped = new SkippedTypes();
    private final SkippedTypes chosenButUnmapped = new SkippedTypes();
    private final Map<TopicPartition, Long> oldest = new HashMap<>();

    void add(ConsumerRecord<?, ?> record, Triage.Finding finding) {
        verdicts.add(finding.verdict());
        oldest.putIfAbsent(new TopicPartition(record.topic(), record.partition()), Triage.timeOf(record));
        if (finding.type() != null) {
            (finding.mapped() ? mapped : unmapped).count(finding.type());
            if (finding.verdict() == Verdict.UNMAPPED) {
                chosenButUnmapped.count(finding.type());
            }
        }
    }

    int count(Verdict verdict) {
        return verdicts.count(verdict);
    }

    void requireChosenTypesMapped() {
        if (verdicts.contains(Verdict.UNMAPPED)) {
            throw new IllegalArgumentException("These settings do not read the type "
                    + String.join(", ", chosenButUnmapped.counts().keySet())
                    + ". Add it to CHARGE_EVENT or CANCEL_EVENT and take it out of IGNORE_EVENTS, restart the service, and run this"
                    + " with the same variables. Nothing was changed.");
        }
    }

    void printTypes(PrintStream out) {
        out.printf("Records that the service has read and retention has left: %d%n", verdicts.size());
        mapped.counts().forEach((type, count) -> out.printf("  %s: %d, read under these settings%n", type, count));
        unmapped.counts()
                .forEach((type, count) -> out.printf("  %s: %d, not read under these settings%n", type, count));
    }

    void printVerdicts(PrintStream out) {
        verdicts.forEachEntry((verdict, count) -> out.printf("%s: %d%n", verdict.label, count));
    }

    void printRemoved(List<Position> positions, PrintStream out) {
        List<Position> cut =
                positions.stream().filter(position -> position.start() > 0).toList();
        for (Position position : cut) {
            Long first = oldest.get(position.partition());
            out.printf(
                    "Retention has removed %s partition %d before offset %d%s.%n",
                    position.partition().topic(),
                    position.partition().partition(),
                    position.start(),
                    first == null ? "" : ", which is from " + Instant.ofEpochMilli(first));
        }
        out.println(
                cut.isEmpty()
                        ? "Retention has removed nothing."
                        : "What was skipped there cannot be read again. Send those outbox rows again if nobody has charged them.");
    }
}
