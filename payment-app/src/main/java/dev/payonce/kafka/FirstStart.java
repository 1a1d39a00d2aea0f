package dev.payonce.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import org.apache.kafka.common.TopicPartition;

/** When the application was first started, which is the time of the first record on its identity topic. */
public final class FirstStart {

    private FirstStart() {}

    public static Instant of(KafkaSettings kafka) {
        try (TopicReader reader = new TopicReader(kafka)) {
            TopicPartition log = new TopicPartition(kafka.identityTopic(), 0);
            return Instant.ofEpochMilli(
                    requireNonNull(reader.first(log, 0, Long.MAX_VALUE)).timestamp());
        }
    }
}
