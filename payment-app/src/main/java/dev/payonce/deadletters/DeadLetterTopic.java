package dev.payonce.deadletters;

import com.google.common.hash.Hashing;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
import dev.payonce.payment.Refusal;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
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

    /** Tells whether a record of an orders topic has a dead letter by now. It keeps eight bytes of each letter. */
    public Predicate<ConsumerRecord<?, ?>> hasLetter() {
        LongStream.Builder places = LongStream.builder();
        try (TopicReader reader = new TopicReader(kafka)) {
            for (TopicPartition partition : reader.partitions(kafka.deadLetterTopic())) {
                reader.scan(
                        partition,
                        0,
                        reader.end(partition),
                        record -> DeadLetter.of(partition, record)
                                .ifPresent(letter -> places.add(digest(
                                        letter.sourceTopic(),
                                        letter.source().partition(),
                                        letter.source().offset(),
                                        letter.source().timestamp()))));
            }
        }
        long[] sorted = places.build().sorted().toArray();
        return record -> Arrays.binarySearch(
                        sorted,
                        digest(record.topic(), record.partition(), record.offset(), Math.max(record.timestamp(), 0)))
                >= 0;
    }

    private static long digest(String topic, int partition, long offset, long timestamp) {
        return Hashing.murmur3_128()
                .newHasher()
                .putUnencodedChars(topic)
                .putInt(partition)
                .putLong(offset)
                .putLong(timestamp)
                .hash()
                .asLong();
    }
}
