package dev.payonce.topology;

import static dev.payonce.topology.TopologyRig.KAFKA;
import static dev.payonce.topology.TopologyRig.START;
import static dev.payonce.topology.TopologyRig.header;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.deadletters.DeadLetterBuilder;
import dev.payonce.format.Envelope;
import dev.payonce.format.RecordPointer;
import dev.payonce.payment.Refusal.Reason;
import dev.payonce.payment.Step;
import dev.payonce.registry.FakeRegistry;
import dev.payonce.topology.stage.ChargeFrom;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    @AutoClose
    private final FakeRegistry registry = new FakeRegistry();

    @AutoClose
    private IntakeRig intake;

    private TopologyRig rig;

    @BeforeEach
    void start(@TempDir Path stateDir) {
        intake = new IntakeRig(stateDir, registry, setup -> setup.chargeFrom = new ChargeFrom(START.toEpochMilli()));
        rig = intake.rig;
    }

    @Test
    void aReusedEventIdGetsPastProcessedEventsAndIsChargedOnce() {
        rig.created("e1", "7", 5);
        rig.created("e1", "8", 6);
        TestRecord<byte[], byte[]> letter = onlyLetter();

        replay(letter);
        replay(letter);

        assertThat(rig.outcomes()).containsExactlyInAnyOrder("PaymentCompleted 7", "PaymentCompleted 8");
        assertThat(rig.store().get("8").history()).extracting(Step::note).contains("replay_dead_letter");
        assertThat(rig.store().get("7").history()).extracting(Step::note).containsOnlyNulls();
        assertThat(rig.deadLetterReasons()).isEmpty();
    }

    @Test
    void whatIsNotCuredIsNotDeadLetteredAgain() {
        rig.created("e1", "7", -5);
        replay(onlyLetter());
        rig.created("e2", "8", 5);
        rig.created("e3", "8", 6);
        replay(onlyLetter());

        assertThat(rig.deadLetterReasons()).isEmpty();
        assertThat(rig.bank.charges()).hasSize(1);
    }

    @Test
    void aSnapshotRowSkipsDeduplicationAndStaysOneWhenItIsReplayed() {
        rig.created("e1", "7", 5);
        rig.routed("e1", "OrderCreated", "8", "{\"total\":6,\"__op\":\"r\"}", START);
        TestRecord<byte[], byte[]> letter = onlyLetter();

        replay(letter);
        rig.created("e2", "8", 6);

        assertThat(header(letter, DeadLetterBuilder.REASON)).isEqualTo("snapshot_row");
        assertThat(header(letter, DeadLetterBuilder.OFFSET)).isEqualTo("1");
        assertThat(rig.outcomes()).containsExactly("PaymentCompleted 7");
    }

    @Test
    void aReplayKeepsItsTimeSoAnOrderFromBeforeChargeFromIsNotCharged() {
        rig.routed("e1", "OrderCreated", "7", "{\"due\":5}", START.minusSeconds(1));
        TestRecord<byte[], byte[]> letter = onlyLetter();

        replay(new TestRecord<>(letter.key(), "{\"total\":5}".getBytes(UTF_8), letter.headers()));
        rig.cancelled("e2", "7");

        assertThat(rig.bank.calls()).isEmpty();
        assertThat(rig.deadLetterReasons()).containsExactly("external_order");
    }

    private TestRecord<byte[], byte[]> onlyLetter() {
        List<TestRecord<byte[], byte[]>> letters = rig.read(KAFKA.deadLetterTopic());
        assertThat(letters).hasSize(1);
        return letters.get(0);
    }

    private void replay(TestRecord<byte[], byte[]> letter) {
        Envelope.Source source = new Envelope.Source(
                0,
                Long.parseLong(header(letter, DeadLetterBuilder.OFFSET)),
                Long.parseLong(header(letter, DeadLetterBuilder.TIMESTAMP)),
                Reason.ofCode(header(letter, DeadLetterBuilder.REASON)).orElseThrow());
        RecordPointer reference = new RecordPointer(new TopicPartition(KAFKA.deadLetterTopic(), 0), 0, 0, source, null);
        intake.topic(KAFKA.deadLetterTopic()).put(0L, letter);
        rig.pipe(KAFKA.referencesTopic(), new TestRecord<>(reference.key(), reference.toBytes()));
        intake.drain();
    }
}
