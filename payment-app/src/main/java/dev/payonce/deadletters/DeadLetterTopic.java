package dev.payonce.deadletters;

import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
import dev.payonce.payment.Refusal;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/** Reads the dead-letter topic. Each call blocks, and throws a {@code KafkaException} if it cannot. Thread-safe. */
public record DeadLetterTopic(KafkaSettings kafka) {
    /**
     * The selected dead letters, oldest first.
     *
     * @param foreign how many records were left out because PayOnce did not write them
     */
    public record Listing(List<DeadLetter> letters, long foreign) {
        /** Groups with the same reason and cause, which is to say the same cure; the largest first. */
        public List<Cause> causes() {
            return letters.stream()
                    .collect(Collectors.groupingBy(
                            letter -> List.of(letter.sourceTopic(), letter.reason(), Refusal.causeIn(letter.detail())),
                            LinkedHashMap::new,
                            Collectors.toList()))
                    .values()
                    .stream()
                    .map(group -> new Cause(group.size(), group.get(0).writtenAt(), group.get(group.size() - 1)))
                    .sorted(Comparator.comparingInt(Cause::count).reversed())
                    .toList();
        }
    }

    public record Cause(int count, Instant firstAt, DeadLetter latest) {}

    /** Where a replay failed for a new reason, only the newer dead letter counts. One that was cured is still listed. */
    public Listing list(Selection selection) {
        Map<Object, DeadLetter> latest = new LinkedHashMap<>();
        AtomicLong foreign = new AtomicLong();
        try (TopicReader reader = new TopicReader(kafka)) {
            for (TopicPartition partition : reader.partitions(kafka.deadLetterTopic())) {
                long end = Math.min(reader.end(partition) - 1, selection.toOffset()) + 1;
                reader.scan(
                        partition,
                        selection.fromOffset(),
                        end,
                        record -> DeadLetter.of(partition, record)
                                .ifPresentOrElse(
                                        letter -> latest.put(
                                                letter.isFromOrdersTopic(kafka)
                                                        ? List.of(letter.sourceTopic(), letter.source())
                                                        : letter,
                                                letter),
                                        foreign::incrementAndGet));
            }
        }
        return new Listing(
                latest.values().stream()
                        .filter(selection::matches)
                        .sorted(Comparator.comparing(DeadLetter::writtenAt))
                        .toList(),
                foreign.get());
    }
}
