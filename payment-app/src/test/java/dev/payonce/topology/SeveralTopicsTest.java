package dev.payonce.topology;

import static dev.payonce.topology.TopologyRig.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.deadletters.DeadLetterBuilder;
import dev.payonce.format.Envelope;
import dev.payonce.format.EnvelopeFormat;
import dev.payonce.format.RecordPointer;
import dev.payonce.kafka.InternalNames;
import dev.payonce.payment.Refusal;
import dev.payonce.registry.FakeRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.TopologyDescription;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeveralTopicsTest {
    private static final String FIRST = KAFKA.ordersTopic();

    @AutoClose
    private final FakeRegistry registry = new FakeRegistry();

    @TempDir
    Path stateDir;

    @Test
    void moreTopicsRenumberNoTask() {
        assertThat(storesByTask("b," + FIRST + ",c"))
                .isEqualTo(storesByTask(FIRST))
                .hasSize(4);
    }

    @Test
    void aSingleTopicIsNotNamedInWhatIsStored() {
        try (IntakeRig intake = reading(FIRST)) {
            intake.rig.created("e1", "7", 5);
            assertThat(intake.rig.read(KAFKA.repartitionTopic(InternalNames.BY_EVENT_ID)))
                    .singleElement()
                    .satisfies(record -> assertThat(
                                    EnvelopeFormat.read(record.value()).source().topic())
                            .isNull());
        }
    }

    @Test
    void aDeadLetterOfAnyStageNamesItsOwnTopic() {
        try (IntakeRig intake = reading("b," + FIRST)) {
            intake.rig.created("e1", "7", 5);
            intake.rig.created("e2", "8", -5);
            intake.rig.created("e1", "9", 5);
            intake.rig.created("e3", "7", 6);
            assertThat(sourceTopics(intake)).containsExactly(FIRST, FIRST, FIRST);
        }
    }

    @Test
    void aPointerFromBeforeTheListChangedKeepsItsTopic() {
        try (IntakeRig intake = reading("b," + FIRST)) {
            intake.topic(FIRST).put(0L, new TestRecord<>(null, "{".getBytes(UTF_8)));
            follow(intake, RecordPointer.to(FIRST, new Envelope.Source(0, 0, 0, null)));

            Headers letter = new RecordHeaders().add(DeadLetterBuilder.TOPIC, FIRST.getBytes(UTF_8));
            intake.topic(KAFKA.deadLetterTopic()).put(0L, new TestRecord<>(null, "{".getBytes(UTF_8), letter));
            follow(
                    intake,
                    RecordPointer.to(KAFKA.deadLetterTopic(), new Envelope.Source(0, 0, 0, Refusal.Reason.BAD_AMOUNT)));

            assertThat(sourceTopics(intake)).containsExactly(FIRST, FIRST);
        }
    }

    private IntakeRig reading(String topics) {
        return new IntakeRig(stateDir, registry, setup -> setup.ordersTopics = topics);
    }

    private static void follow(IntakeRig intake, RecordPointer pointer) {
        intake.rig.pipe(KAFKA.referencesTopic(), new TestRecord<>(pointer.key(), pointer.toBytes()));
        intake.drain();
    }

    private static List<String> sourceTopics(IntakeRig intake) {
        return intake.rig.read(KAFKA.deadLetterTopic()).stream()
                .map(letter -> TopologyRig.header(letter, DeadLetterBuilder.TOPIC))
                .toList();
    }

    private Map<Integer, Set<String>> storesByTask(String topics) {
        try (IntakeRig intake = reading(topics)) {
            return intake.rig.topology.describe().subtopologies().stream()
                    .collect(Collectors.toMap(
                            TopologyDescription.Subtopology::id,
                            task -> task.nodes().stream()
                                    .flatMap(node -> node instanceof TopologyDescription.Processor stage
                                            ? stage.stores().stream()
                                            : Stream.empty())
                                    .collect(Collectors.toSet())));
        }
    }
}
