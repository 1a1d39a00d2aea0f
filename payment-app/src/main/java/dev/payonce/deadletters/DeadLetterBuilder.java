package dev.payonce.deadletters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.payonce.format.Envelope;
import dev.payonce.outbox.RoutedRecord;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Refusal;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * Makes dead letters that the broker will take.
 *
 * @param firstTopic where a record is from if its source names no topic
 * @param maxBytes the largest batch that the dead-letter topic and the producer allow
 */
public record DeadLetterBuilder(String firstTopic, int maxBytes) {
    public static final String REASON = "dlq.reason";
    public static final String DETAIL = "dlq.detail";
    public static final String TOPIC = "dlq.topic";
    public static final String PARTITION = "dlq.partition";
    public static final String OFFSET = "dlq.offset";
    public static final String TIMESTAMP = "dlq.timestamp";

    private static final byte[] NO_KEY = {};
    private static final long BATCH_OVERHEAD = 512;
    private static final int FIELD_OVERHEAD = 5;

    public static Record<byte[], byte[]> routed(LedgerInput.Delivery delivery) {
        RoutedRecord routed = delivery.origin() == LedgerInput.Origin.SNAPSHOT
                ? RoutedRecord.ofSnapshot(delivery.event())
                : RoutedRecord.of(delivery.event());
        return new Record<>(routed.key(), routed.value(), 0, routed.headers());
    }

    /** The original with our headers added; without its value, or in the end without anything, if it must be. */
    public Record<byte[], byte[]> letter(Record<byte[], byte[]> original, Envelope.Source source, Refusal refusal) {
        // A topic that somebody has compacted refuses a record with no key, which would stop the partition.
        Record<byte[], byte[]> whole = original.withKey(requireNonNullElse(original.key(), NO_KEY))
                .withHeaders(explained(original.headers(), source, refusal));
        if (fits(whole)) {
            return whole;
        }
        Record<byte[], byte[]> withoutValue = whole.withValue(null);
        return fits(withoutValue)
                ? withoutValue
                : new Record<>(NO_KEY, null, 0, explained(new RecordHeaders(), source, refusal));
    }

    private Headers explained(Headers original, Envelope.Source source, Refusal refusal) {
        Headers headers = new RecordHeaders(original.toArray());
        set(headers, REASON, refusal.reason().code());
        set(headers, DETAIL, refusal.detail());
        set(headers, TOPIC, requireNonNullElse(source.topic(), firstTopic));
        set(headers, PARTITION, Integer.toString(source.partition()));
        set(headers, OFFSET, Long.toString(source.offset()));
        set(headers, TIMESTAMP, Long.toString(source.timestamp()));
        return headers;
    }

    private static void set(Headers headers, String name, String value) {
        headers.remove(name).add(name, value.getBytes(UTF_8));
    }

    private boolean fits(Record<byte[], byte[]> record) {
        long size = BATCH_OVERHEAD + sizeOf(record.key()) + sizeOf(record.value());
        for (Header header : record.headers()) {
            size += sizeOf(header.key().getBytes(UTF_8)) + sizeOf(header.value());
        }
        // Compression makes random bytes a little longer.
        return size + size / 1000 <= maxBytes;
    }

    private static int sizeOf(byte @Nullable [] field) {
        return FIELD_OVERHEAD + (field == null ? 0 : field.length);
    }
}
