package dev.payonce.kafka.gaps;

import static java.util.stream.Collectors.groupingBy;

import dev.payonce.format.Bookmark;
import dev.payonce.format.Bookmark.Mark;
import dev.payonce.format.Gap;
import dev.payonce.kafka.ConsumerGroup.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Compares what is known to have been read with what the input topics still hold, and says what to write down. */
final class Review {
    /** So that more instances write no more bookmarks. */
    private static final long SHORTEST_LIFE_MILLIS = 2_000;

    /** What the bookmark topic held, before Kafka was asked for the positions. */
    record Known(Map<String, Bookmark> bookmarks, List<Gap> gaps) {}

    private final Known known;
    private final Map<TopicPartition, Long> stranded;
    private final ToLongFunction<Position> firstUnread;
    private final long now;
    private final List<Gap> gaps = new ArrayList<>();
    private final List<Bookmark> bookmarks = new ArrayList<>();

    /**
     * @param stranded the offsets that a consumer asked for in vain
     * @param firstUnread looks past transaction markers and aborted records
     */
    Review(
            Known known,
            List<Position> positions,
            Map<TopicPartition, Long> stranded,
            ToLongFunction<Position> firstUnread,
            long now) {
        this.known = known;
        this.stranded = stranded;
        this.firstUnread = firstUnread;
        this.now = now;
        positions.stream().collect(groupingBy(at -> at.partition().topic())).forEach(this::review);
    }

    List<Gap> gaps() {
        return gaps;
    }

    List<Bookmark> bookmarks() {
        return bookmarks;
    }

    private void review(String topic, List<Position> partitions) {
        String topicId = partitions.get(0).topicId();
        Bookmark last = known.bookmarks().get(topic);
        boolean same = last != null && last.topicId().equals(topicId);
        if (last != null && !same) {
            for (int i = 0; i < last.marks().size(); i++) {
                Mark mark = last.marks().get(i);
                gaps.add(new Gap(
                        new TopicPartition(topic, i), last.topicId(), mark.next(), Gap.DELETED, mark.readUntil(), now));
            }
        }
        List<Mark> marks = partitions.stream()
                .map(at -> advance(markOf(at, last), last == null ? 0 : last.at(), at))
                .toList();
        if (last == null || !same || isOutdated(last, marks)) {
            bookmarks.add(new Bookmark(topic, topicId, now, marks));
        }
    }

    /** What a topic had lost when we first met it was never ours to read. A partition that is newer than that, is. */
    private static Mark markOf(Position at, @Nullable Bookmark last) {
        int partition = at.partition().partition();
        if (last == null) {
            return new Mark(at.next(), at.end(), 0);
        }
        return last.topicId().equals(at.topicId()) && partition < last.marks().size()
                ? last.marks().get(partition)
                : new Mark(0, 0, last.at());
    }

    private Mark advance(Mark mark, long markedAt, Position at) {
        long next = accountedFor(mark, at);
        // A consumer may hold records that it has yet to commit. If it does not, it will soon be stranded.
        boolean certain = !at.committedByUs() || stranded.containsKey(at.partition());
        if (next < at.start() && certain) {
            gaps.add(new Gap(at.partition(), at.topicId(), next, at.start(), mark.readUntil(), now));
            next = at.start();
        }
        if (next >= at.nextLeft()) {
            next = Math.max(next, firstUnread.applyAsLong(at));
        }
        long readUntil = next >= at.end() ? now : next >= mark.end() ? markedAt : mark.readUntil();
        return new Mark(next, at.end(), readUntil);
    }

    /** An offset that a tool has set proves nothing, and neither does one beyond the end. */
    private long accountedFor(Mark mark, Position at) {
        LongStream read = LongStream.of(
                mark.next(), at.committedByUs() ? at.next() : 0, stranded.getOrDefault(at.partition(), 0L));
        LongStream reported = known.gaps().stream()
                .filter(gap ->
                        gap.partition().equals(at.partition()) && gap.topicId().equals(at.topicId()))
                .mapToLong(Gap::to);
        return LongStream.concat(read, reported)
                .filter(offset -> offset <= at.end())
                .max()
                .orElse(0);
    }

    private boolean isOutdated(Bookmark last, List<Mark> marks) {
        return Math.abs(now - last.at()) >= SHORTEST_LIFE_MILLIS
                && !offsetsOf(marks).equals(offsetsOf(last.marks()));
    }

    private static List<Long> offsetsOf(List<Mark> marks) {
        return marks.stream().map(Mark::next).toList();
    }
}
