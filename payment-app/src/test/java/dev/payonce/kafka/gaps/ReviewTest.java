package dev.payonce.kafka.gaps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.format.Bookmark;
import dev.payonce.format.Gap;
import dev.payonce.kafka.ConsumerGroup.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class ReviewTest {
    private static final TopicPartition FIRST = new TopicPartition("orders", 0);
    private static final TopicPartition SECOND = new TopicPartition("orders", 1);

    private final Map<String, Bookmark> bookmarks = new HashMap<>();
    private final List<Gap> gaps = new ArrayList<>();
    private ToLongFunction<Position> firstUnread = Position::nextLeft;
    private long now;

    @Test
    void whatATopicHadLostBeforeTheFirstStartIsNoGap() {
        review(uncommitted(FIRST, 500, 600), uncommitted(SECOND, 70, 70));
        review(uncommitted(FIRST, 500, 600), uncommitted(SECOND, 70, 70));

        assertThat(gaps).isEmpty();
    }

    @Test
    void aStrandedConsumerShowsAGapOnceHoweverOftenItStarts() {
        review(committed(0, 10, 10));
        strandedAt(10, committed(25, 10, 30));
        strandedAt(10, committed(25, 10, 30));

        assertThat(gaps).containsExactly(new Gap(FIRST, "id", 10, 25, 3_000, 6_000));
        assertThat(gaps.get(0).describe())
                .isEqualTo("orders partition 0, offsets 10 to 24, written after 1970-01-01T00:00:03Z and before"
                        + " 1970-01-01T00:00:06Z");
    }

    @Test
    void aGapFromBeforeTheFirstBookmarkIsFoundByTheGroupsOffset() {
        review(committed(25, 10, 30));
        strandedAt(10, committed(25, 10, 30));

        assertThat(gaps).containsExactly(new Gap(FIRST, "id", 10, 25, 0, 6_000));
    }

    @Test
    void recordsThatAreReadButNotYetCommittedAreNoGap() {
        review(committed(0, 10, 10));
        review(committed(25, 10, 25));
        review(committed(25, 25, 25));

        assertThat(gaps).isEmpty();
    }

    @Test
    void theBookmarkStandsInForOffsetsThatKafkaHasExpired() {
        review(committed(0, 10, 10));
        review(uncommitted(FIRST, 10, 10));
        assertThat(gaps).isEmpty();

        review(uncommitted(FIRST, 25, 30));
        assertThat(gaps).extracting(Gap::id).containsExactly("id/0/10/25");
    }

    @Test
    void aNewPartitionIsOwedFromItsFirstOffset() {
        review(committed(0, 10, 10));
        review(committed(0, 10, 10), uncommitted(SECOND, 4, 9));

        assertThat(gaps).containsExactly(new Gap(SECOND, "id", 0, 4, 3_000, 6_000));
    }

    @Test
    void markersAndAbortedRecordsThatWereLookedAtAreNoGap() {
        firstUnread = Position::stable;
        review(committed(0, 10, 14));
        firstUnread = Position::nextLeft;
        strandedAt(10, committed(14, 10, 14));

        assertThat(gaps).isEmpty();
    }

    @Test
    void aGapInABacklogIsDatedFromWhenAllBeforeItWasRead() {
        review(committed(0, 0, 10));
        review(committed(0, 12, 100));
        review(committed(0, 20, 200));
        strandedAt(20, committed(50, 20, 200));

        assertThat(gaps).extracting(Gap::writtenAfter).containsExactly(3_000L);
    }

    @Test
    void aTopicMadeAnewIsAGapEvenIfItHasOutgrownTheOldOne() {
        review(committed(0, 10, 10));
        review(new Position(FIRST, "another", 0, 0, false, 50, 50));
        review(new Position(FIRST, "another", 0, 50, true, 50, 50));

        assertThat(gaps).containsExactly(new Gap(FIRST, "id", 10, Gap.DELETED, 3_000, 6_000));
    }

    private static Position committed(long start, long next, long end) {
        return new Position(FIRST, "id", start, next, true, end, end);
    }

    private static Position uncommitted(TopicPartition partition, long start, long end) {
        return new Position(partition, "id", start, start, false, end, end);
    }

    private void review(Position... positions) {
        review(Map.of(), List.of(positions));
    }

    private void strandedAt(long offset, Position position) {
        review(Map.of(position.partition(), offset), List.of(position));
    }

    private void review(Map<TopicPartition, Long> stranded, List<Position> positions) {
        now += 3_000;
        Review review = new Review(new Review.Known(bookmarks, gaps), positions, stranded, firstUnread, now);
        gaps.addAll(review.gaps());
        review.bookmarks().forEach(bookmark -> bookmarks.put(bookmark.topic(), bookmark));
    }
}
