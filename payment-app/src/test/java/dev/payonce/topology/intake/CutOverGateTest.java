package dev.payonce.topology.intake;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CutOverGateTest {
    private static final TopicPartition AVRO = new TopicPartition("orders", 0);
    private static final TopicPartition JSON = new TopicPartition("orders", 1);

    private final MockConsumer<byte[], byte[]> consumer = new MockConsumer<>("earliest");
    private Instant now = Instant.EPOCH;
    private boolean registryDown = true;
    private final CutOverGate gate =
            new CutOverGate(record -> registryDown && record.partition() == 0 && record.offset() == 1, () -> now);

    @BeforeEach
    void assign() {
        consumer.assign(List.of(AVRO, JSON));
        consumer.updateBeginningOffsets(Map.of(AVRO, 0L, JSON, 0L));
    }

    @Test
    void nothingPassesAWaitingRecordAndNothingPastItIsCommitted() {
        ConsumerRecords<byte[], byte[]> records = poll();

        assertThat(records.records(AVRO)).extracting(ConsumerRecord::offset).containsExactly(0L);
        assertThat(records.nextOffsets().get(AVRO).offset()).isOne();
        assertThat(consumer.position(AVRO)).isOne();
        assertThat(records.records(JSON)).hasSize(3);
    }

    @Test
    void thePartitionGoesOnFromThereOnceTheSchemaHasCome() {
        poll();
        registryDown = false;
        assertThat(poll().records(AVRO)).isEmpty();

        now = now.plus(CutOverGate.RETRY);
        assertThat(poll().records(AVRO)).extracting(ConsumerRecord::offset).startsWith(1L, 2L);
    }

    @Test
    void whatStreamsHasPausedStaysPausedAndNothingElse() {
        poll();
        poll();
        assertThat(consumer.paused()).isEmpty();

        consumer.pause(List.of(AVRO));
        poll();
        assertThat(consumer.paused()).containsExactly(AVRO);
    }

    /** Each partition holds three records. */
    private ConsumerRecords<byte[], byte[]> poll() {
        for (TopicPartition partition : List.of(AVRO, JSON)) {
            for (long offset = consumer.position(partition); offset < 3; offset++) {
                consumer.addRecord(new ConsumerRecord<>("orders", partition.partition(), offset, null, null));
            }
        }
        return gate.around(consumer, () -> consumer.poll(Duration.ZERO));
    }
}
