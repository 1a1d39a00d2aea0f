package dev.payonce.format;

import java.util.List;
import java.util.stream.Stream;

/**
 * How far an input topic had been read at the time {@code at}. Kafka forgets a group's own offsets when the topic is
 * deleted, and after a week without instances, which is just when records go missing.
 *
 * @param topicId tells the topic from a later one of its name
 * @param marks one for each partition
 */
public record Bookmark(String topic, String topicId, long at, List<Mark> marks) {
    private static final int VERSION = 1;

    /**
     * How far one partition had been read.
     *
     * @param next every offset before it was read, or is in a {@link Gap}
     * @param end where the partition ended
     * @param readUntil a time before which no record from {@code next} on was written, or 0
     */
    public record Mark(long next, long end, long readUntil) {}

    public byte[] toBytes() {
        Writer out = new Writer(VERSION).text(topic).text(topicId).number(at).number(marks.size());
        marks.forEach(mark -> out.number(mark.next()).number(mark.end()).number(mark.readUntil()));
        return out.toBytes();
    }

    public static Bookmark read(byte[] bytes) {
        Reader in = new Reader(bytes, "bookmark", VERSION);
        return new Bookmark(
                in.text(),
                in.text(),
                in.number(),
                Stream.generate(() -> new Mark(in.number(), in.number(), in.number()))
                        .limit(in.count())
                        .toList());
    }
}
