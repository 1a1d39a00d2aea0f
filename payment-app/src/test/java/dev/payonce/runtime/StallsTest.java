package dev.payonce.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.kafka.ConsumerGroup.Position;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class StallsTest {
    private boolean onlyMarkers;
    private long second;
    private final Stalls stalls = new Stalls(
            (partition, from, end) -> onlyMarkers || from >= end
                    ? null
                    : new ConsumerRecord<>(partition.topic(), partition.partition(), from, null, null),
            topic -> "decode",
            record -> Optional.empty());

    @Test
    void aPartitionThatNobodyReadsIsNamedOnceThatIsNoLongerAFailover() {
        assertThat(after(18, second -> List.of(at("orders", 5, 6, 6)))).isEqualTo(Stalls.Findings.NONE);
        assertThat(after(6, second -> List.of(at("orders", 5, 6, 6))).unread())
                .containsExactly("orders partition 0 from offset 5");
        assertThat(after(3, second -> List.of(at("orders", 6, 6, 6)))).isEqualTo(Stalls.Findings.NONE);
    }

    @Test
    void theFirstRecordAfterALullHasItsFullTime() {
        after(600, second -> List.of(at("orders", 5, 5, 5)));

        assertThat(after(3, second -> List.of(at("orders", 5, 6, 7)))).isEqualTo(Stalls.Findings.NONE);
    }

    @Test
    void aBacklogThatMovesIsHealthyAndSoIsTheTopicThatWaitsForIt() {
        assertThat(after(600, second -> List.of(at("old", second, 9_999, 9_999), at("new", 0, 7, 7))))
                .isEqualTo(Stalls.Findings.NONE);
    }

    @Test
    void oneShortTransactionAfterAnotherIsHealthy() {
        assertThat(after(600, second -> List.of(at("orders", second, second, second + 3))))
                .isEqualTo(Stalls.Findings.NONE);
    }

    @Test
    void markersAndAbortedRecordsAreNeitherLagNorUnread() {
        onlyMarkers = true;

        assertThat(after(600, second -> List.of(at("orders", 5, 40, 40)))).isEqualTo(Stalls.Findings.NONE);
        assertThat(stalls.firstUnread(at("orders", 5, 40, 40))).isEqualTo(40);
    }

    @Test
    void aTransactionThatStaysOpenIsNamedThoughRecordsPileUpBehindIt() {
        assertThat(after(24, second -> List.of(at("orders", 5, 5, 6 + second))).held())
                .singleElement()
                .asString()
                .startsWith("orders partition 0 is held at offset 5 by a producer's open transaction");
    }

    private static Position at(String topic, long next, long stable, long end) {
        return new Position(new TopicPartition(topic, 0), "id", 0, next, true, stable, end);
    }

    private Stalls.Findings after(int seconds, LongFunction<List<Position>> positionsAt) {
        Stalls.Findings findings = null;
        for (long end = second + seconds; second < end; second += 3) {
            findings = stalls.look(positionsAt.apply(second), Instant.ofEpochSecond(second));
        }
        return findings;
    }
}
