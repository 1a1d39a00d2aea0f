package dev.payonce.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;

class OffsetResetsTest {
    private static final TopicPartition ORDERS = new TopicPartition("orders", 0);
    private static final Map<TopicPartition, Long> AT_TEN = Map.of(ORDERS, 10L);

    @Test
    void theConsumerGoesOnExactlyWhereTheRecordedGapEnds() {
        assertThat(positionAfter(new OffsetOutOfRangeException(AT_TEN), stranded -> Map.of(ORDERS, 25L)))
                .isEqualTo(25);
    }

    @Test
    void itStaysWhileTheGapCannotBeRecorded() {
        assertThat(positionAfter(new OffsetOutOfRangeException(AT_TEN), stranded -> {
                    throw new TimeoutException("no leader");
                }))
                .isEqualTo(10);
    }

    @Test
    void aLogThatLostItsTailIsReadOnFromWhereItDiverges() {
        var truncated = new LogTruncationException(AT_TEN, Map.of(ORDERS, new OffsetAndMetadata(8)));

        assertThat(positionAfter(truncated, stranded -> Map.of(ORDERS, 0L))).isEqualTo(8);
    }

    private static long positionAfter(RuntimeException failure, UnaryOperator<Map<TopicPartition, Long>> recordGaps) {
        try (var consumer = new MockConsumer<byte[], byte[]>("none")) {
            consumer.assign(List.of(ORDERS));
            consumer.seek(ORDERS, 10);
            new OffsetResets(List.of("orders"), recordGaps).around(consumer, () -> {
                throw failure;
            });
            return consumer.position(ORDERS);
        }
    }
}
