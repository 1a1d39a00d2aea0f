package dev.payonce.kafka.gaps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.format.Bookmark;
import dev.payonce.format.Gap;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
import dev.payonce.kafka.TopicWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * The compacted topic of bookmarks, gaps and acknowledgements. An acknowledgement has a key of its own, so that an
 * instance which notices the same gap late cannot undo it. Calls block, and throw a {@code KafkaException} if they
 * cannot. For one thread at a time.
 */
public final class BookmarkTopic implements AutoCloseable {
    private static final String BOOKMARK = "bookmark/";
    private static final String GAP = "gap/";
    private static final String ACKNOWLEDGED = "acknowledged/";
    private static final int PARTITION = 0;

    private final TopicPartition partition;
    private final TopicWriter writer;
    private final TopicReader reader;
    private final Map<String, Bookmark> bookmarks = new HashMap<>();
    private final Map<String, Gap> gaps = new LinkedHashMap<>();
    private final Set<String> acknowledged = new HashSet<>();
    private long read;

    public BookmarkTopic(KafkaSettings kafka) {
        this.partition = new TopicPartition(kafka.bookmarkTopic(), PARTITION);
        this.writer = new TopicWriter(kafka, kafka.bookmarkTopic());
        this.reader = new TopicReader(kafka);
    }

    /** Reads what any instance or operator has written since the last call. */
    public BookmarkTopic catchUp() {
        long end = reader.end(partition);
        reader.scan(partition, end < read ? 0 : read, end, this::take);
        read = end;
        return this;
    }

    /** The gaps that nobody has acknowledged, oldest first. */
    public List<Gap> open() {
        return gaps.values().stream()
                .filter(gap -> !acknowledged.contains(gap.id()))
                .toList();
    }

    public void acknowledge(List<Gap> filled) {
        writer.write(filled, gap -> key(ACKNOWLEDGED, gap.id()), Gap::toBytes);
    }

    Review.Known known() {
        return new Review.Known(Map.copyOf(bookmarks), List.copyOf(gaps.values()));
    }

    /** The gaps go first, because the bookmark has moved past them. */
    void write(Review review) {
        writer.write(review.gaps(), gap -> key(GAP, gap.id()), Gap::toBytes);
        writer.write(review.bookmarks(), bookmark -> key(BOOKMARK, bookmark.topic()), Bookmark::toBytes);
    }

    @Override
    public void close() {
        reader.close();
        writer.close();
    }

    private void take(ConsumerRecord<byte[], byte[]> record) {
        String key = record.key() == null || record.value() == null ? "" : new String(record.key(), UTF_8);
        if (key.startsWith(BOOKMARK)) {
            Bookmark bookmark = Bookmark.read(record.value());
            bookmarks.put(bookmark.topic(), bookmark);
        } else if (key.startsWith(GAP)) {
            Gap gap = Gap.read(record.value());
            gaps.putIfAbsent(gap.id(), gap);
        } else if (key.startsWith(ACKNOWLEDGED)) {
            acknowledged.add(Gap.read(record.value()).id());
        }
    }

    private static byte[] key(String kind, String name) {
        return (kind + name).getBytes(UTF_8);
    }
}
