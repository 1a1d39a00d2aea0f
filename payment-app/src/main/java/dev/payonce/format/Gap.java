package dev.payonce.format;

import java.time.Instant;
import org.apache.kafka.common.TopicPartition;

/**
 * Offsets that left an input topic before they were read.
 *
 * @param to the first offset after the gap, or {@link #DELETED}
 * @param writtenAfter a time before which none of their records was written, or 0
 */
public record Gap(TopicPartition partition, String topicId, long from, long to, long writtenAfter, long noticedAt) {
    /** The whole topic is gone, and nobody knows where it ended. */
    public static final long DELETED = Long.MAX_VALUE;

    private static final int VERSION = 1;

    /** The same for every instance that notices this gap. */
    public String id() {
        return topicId + "/" + partition.partition() + "/" + from + "/" + to;
    }

    public String describe() {
        return "%s partition %d, %s, written %sbefore %s"
                .formatted(
                        partition.topic(),
                        partition.partition(),
                        to == DELETED
                                ? "any offsets from " + from + " on when the topic was deleted"
                                : "offsets " + from + " to " + (to - 1),
                        writtenAfter == 0 ? "" : "after " + Instant.ofEpochMilli(writtenAfter) + " and ",
                        Instant.ofEpochMilli(noticedAt));
    }

    public byte[] toBytes() {
        Writer out = new Writer(VERSION).text(partition.topic()).number(partition.partition());
        out.text(topicId).number(from).number(to).number(writtenAfter).number(noticedAt);
        return out.toBytes();
    }

    public static Gap read(byte[] bytes) {
        Reader in = new Reader(bytes, "gap", VERSION);
        return new Gap(
                new TopicPartition(in.text(), in.count()),
                in.text(),
                in.number(),
                in.number(),
                in.number(),
                in.number());
    }
}
