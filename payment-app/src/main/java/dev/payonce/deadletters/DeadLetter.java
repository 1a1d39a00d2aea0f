package dev.payonce.deadletters;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.format.Envelope;
import dev.payonce.format.RecordPointer;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.payment.Refusal.Reason;
import java.time.Instant;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a dead letter without its payload.
 *
 * @param partition with {@code offset} and {@code writtenAt}, its place on the dead-letter topic
 * @param source its record's place and time on {@code sourceTopic}
 * @param orderId set for a snapshot row, which can be released
 */
public record DeadLetter(
        TopicPartition partition,
        long offset,
        Instant writtenAt,
        Reason reason,
        String detail,
        String sourceTopic,
        Envelope.Source source,
        boolean hasValue,
        @Nullable String orderId) {

    /** Empty for a record that PayOnce did not write. */
    static Optional<DeadLetter> of(TopicPartition partition, ConsumerRecord<byte[], byte[]> record) {
        Headers headers = record.headers();
        try {
            return Reason.ofCode(text(headers, DeadLetterBuilder.REASON))
                    .map(reason -> new DeadLetter(
                            partition,
                            record.offset(),
                            Instant.ofEpochMilli(record.timestamp()),
                            reason,
                            text(headers, DeadLetterBuilder.DETAIL).intern(),
                            sourceTopicIn(headers).intern(),
                            new Envelope.Source(
                                    Integer.parseUnsignedInt(text(headers, DeadLetterBuilder.PARTITION)),
                                    Long.parseUnsignedLong(text(headers, DeadLetterBuilder.OFFSET)),
                                    Long.parseUnsignedLong(text(headers, DeadLetterBuilder.TIMESTAMP)),
                                    null),
                            record.value() != null,
                            reason == Reason.SNAPSHOT_ROW && record.key() != null
                                    ? new String(record.key(), UTF_8)
                                    : null));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    public static String sourceTopicIn(Headers letter) {
        return text(letter, DeadLetterBuilder.TOPIC);
    }

    /** Any other is of a command, or of another application whose orders are not ours to charge. */
    public boolean isFromOrdersTopic(KafkaSettings kafka) {
        return kafka.ordersTopics().contains(sourceTopic);
    }

    /** To the dead letter, unless it was too large to keep its value. */
    RecordPointer pointer() {
        return hasValue
                ? new RecordPointer(partition, offset, writtenAt.toEpochMilli(), replayed(), null)
                : pointerToSource();
    }

    RecordPointer pointerToSource() {
        return RecordPointer.to(sourceTopic, replayed());
    }

    private Envelope.Source replayed() {
        return new Envelope.Source(source.partition(), source.offset(), source.timestamp(), reason);
    }

    private static String text(Headers headers, String name) {
        Header header = headers.lastHeader(name);
        return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
    }
}
