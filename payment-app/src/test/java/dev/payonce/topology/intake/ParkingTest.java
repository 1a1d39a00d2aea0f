package dev.payonce.topology.intake;

import static dev.payonce.topology.TopologyRig.KAFKA;
import static dev.payonce.topology.TopologyRig.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.payonce.deadletters.DeadLetterBuilder;
import dev.payonce.format.Envelope;
import dev.payonce.format.RecordPointer;
import dev.payonce.registry.FakeRegistry;
import dev.payonce.registry.SchemaId;
import dev.payonce.topology.IntakeRig;
import dev.payonce.topology.TopologyRig;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParkingTest {
    @AutoClose
    private final FakeRegistry registry = new FakeRegistry();

    private final SchemaId.Numbered text = registry.hold("\"bytes\"");

    @AutoClose
    private IntakeRig intake;

    @BeforeEach
    void startInAnOutage(@TempDir Path stateDir) {
        registry.fail(503, "away");
        intake = new IntakeRig(stateDir, registry, setup -> {});
    }

    @Test
    void aRecordWaitsForItsSchemaAndHoldsUpNoOther() {
        sendAvro("7");
        intake.rig.created("e8", "8", 5);
        intake.rig.settle();
        assertThat(intake.rig.outcomes()).containsExactly("PaymentCompleted 8");
        assertThat(intake.rig.read(KAFKA.referencesTopic()))
                .singleElement()
                .satisfies(reference ->
                        assertThat(reference.value()).asString(UTF_8).doesNotContain("total"));

        registry.recover();
        intake.drain();

        assertThat(intake.rig.outcomes()).containsExactly("PaymentCompleted 7");
        assertThat(intake.rig.deadLetterReasons()).isEmpty();
    }

    @Test
    void aRecordThatRetentionRemovedMeanwhileIsADeadLetter() {
        sendAvro("7");
        sendAvro("8");
        intake.topic(KAFKA.ordersTopic()).remove(0L);

        registry.recover();
        intake.drain();

        assertThat(intake.rig.outcomes()).containsExactly("PaymentCompleted 8");
        assertThat(intake.rig.read(KAFKA.deadLetterTopic())).singleElement().satisfies(letter -> {
            assertThat(TopologyRig.header(letter, DeadLetterBuilder.DETAIL)).contains("retention.ms");
            assertThat(TopologyRig.header(letter, DeadLetterBuilder.OFFSET)).isEqualTo("0");
        });
    }

    @Test
    void aReadThatFailsIsTriedAgain() {
        sendAvro("7");
        intake.brokerDown = true;
        registry.recover();
        await().pollInSameThread().until(() -> {
            intake.rig.settle();
            return !intake.batchSizes.isEmpty();
        });

        intake.brokerDown = false;
        intake.drain();

        assertThat(intake.rig.outcomes()).containsExactly("PaymentCompleted 7");
    }

    @Test
    void aHundredThousandFromAnEarlierLifeAreEachReadOnceAndOnlyWhenTheirSchemaHasCome() {
        TestRecord<byte[], byte[]> heartbeat = new TestRecord<>(null, avro("{\"ts_ms\":1}"));
        for (long offset = 0; offset < 100_000; offset++) {
            RecordPointer reference = RecordPointer.to(KAFKA.ordersTopic(), new Envelope.Source(0, offset, 0, null))
                    .awaiting(text);
            intake.parked().put(Bytes.wrap(reference.key()), reference.toBytes());
            intake.topic(KAFKA.ordersTopic()).put(offset, heartbeat);
        }
        for (int tick = 0; tick < 200; tick++) {
            intake.rig.advance(Duration.ofMillis(10));
        }
        assertThat(intake.batchSizes).isEmpty();

        registry.recover();
        intake.drain();

        assertThat(intake.batchSizes).hasSize(100_000 / ParkedRecords.STEP).containsOnly(ParkedRecords.STEP);
    }

    private void sendAvro(String orderId) {
        String payload = "{\"event_id\":\"e%s\",\"event_type\":\"OrderCreated\",\"total\":5}".formatted(orderId);
        intake.send(orderId.getBytes(UTF_8), avro(payload), new RecordHeaders(), START);
    }

    private byte[] avro(String payload) {
        return ByteBuffer.allocate(5 + payload.length())
                .put(text.prefix())
                .put(payload.getBytes(UTF_8))
                .array();
    }
}
