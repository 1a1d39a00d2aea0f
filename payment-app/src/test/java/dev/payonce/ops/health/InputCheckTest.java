package dev.payonce.ops.health;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.outbox.InputSettings;
import dev.payonce.topology.TopologyRig;
import dev.payonce.topology.stage.Drought;
import dev.payonce.topology.stage.SkippedTypes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputCheckTest {
    @AutoClose
    private TopologyRig rig;

    private InputCheck check;

    @BeforeEach
    void start(@TempDir Path stateDir) {
        TopologyRig.Setup setup = new TopologyRig.Setup();
        setup.input = InputSettings.of(
                Map.of("DEFAULT_CURRENCY", "USD", "AMOUNT_UNIT", "major", "IGNORE_EVENTS", "OrderShipped"));
        rig = new TopologyRig(stateDir, setup);
        check = new InputCheck(InputCheck.noneOurs(rig.meters.drought()));
    }

    @Test
    void unreadPartitionsAreNamedUpToALimit() {
        List<String> ten =
                IntStream.range(0, 10).mapToObj(i -> "orders partition " + i).toList();

        assertThat(new InputCheck(InputCheck.unread(() -> ten)).execute().getMessage())
                .contains("no instance reads them: orders partition 0; ", "partition 7 (and 2 more). See");
        assertThat(InputCheck.unread(List::of).finding().get()).isEmpty();
    }

    @Test
    void otherTypesOnAFreshServiceAreNamedUntilAnOrderComes() {
        send("Bought", "{}");
        send("Bought", "{}");
        send("100%s", "{}");

        assertThat(check.execute().isHealthy()).isTrue();
        assertThat(check.execute().getDetails()).containsEntry("degraded", true);
        assertThat(check.execute().getMessage()).contains("'Bought'", "'100%s'", "CHARGE_EVENT", "reread");

        rig.created("e1", "7", 5);
        assertThat(isClear()).isTrue();
        assertThat(rig.meters.totals().skippedTypes()).isEqualTo(Map.of("Bought", 2L, "100%s", 1L));
    }

    @Test
    void refusalsAloneAreTroubleToo() {
        send("OrderCreated", "{}");
        assertThat(check.execute().getMessage()).contains("bad_amount", "dead-letters list");
    }

    @Test
    void whatIsExpectedIsNoTrouble() {
        send("order.shipped", "{}");
        send("OrderCreated", "{\"total\":5,\"__op\":\"u\"}");
        send("OrderCreated", "{\"total\":5,\"__op\":\"d\"}");
        rig.pipe(TopologyRig.KAFKA.ordersTopic(), new TestRecord<>(null, "{\"ts_ms\":1}".getBytes(UTF_8)));
        rig.pipe(TopologyRig.KAFKA.ordersTopic(), new TestRecord<>(new byte[1], null));

        assertThat(rig.meters.totals().skips()).isEqualTo(5);
        assertThat(isClear()).isTrue();
    }

    @Test
    void afterAnOrderOtherTypesAreTroubleOnlyIfTheyStillComeAnHourLater() {
        rig.created("e1", "7", 0);
        rig.advance(Drought.PATIENCE.minusMillis(1));
        send("Packed", "{}");
        rig.advance(Duration.ofMillis(1));
        assertThat(isClear()).isTrue();

        send("Bought", "{}");
        assertThat(check.execute().getMessage()).contains("'Bought'").doesNotContain("Packed");
    }

    @Test
    void anyNumberOfNamesOfAnyLengthStayBoundedInHealthAndMetrics() {
        for (int i = 0; i < 300; i++) {
            send(i + "\n\"" + "x".repeat(1_000), "{}");
        }

        assertThat(rig.meters.totals().skippedTypes())
                .hasSize(101)
                .containsEntry(SkippedTypes.FURTHER, 200L)
                .allSatisfy((name, count) ->
                        assertThat(name).hasSizeLessThanOrEqualTo(200).doesNotContain("\n"));
        assertThat(check.execute().getMessage()).hasSizeLessThan(2_500).contains("and more");
        assertThat(rig.metrics.scrape())
                .filteredOn(metric -> metric.getMetadata().getName().startsWith("payonce_skipped_types"))
                .singleElement()
                .satisfies(metric -> assertThat(metric.getDataPoints()).hasSize(101));
    }

    @Test
    void everyReasonIsReported() {
        check = new InputCheck(
                new InputCheck.Reason("a", () -> Optional.of("One.")),
                new InputCheck.Reason("b", Optional::empty),
                new InputCheck.Reason("c", () -> Optional.of("Two.")));
        assertThat(check.execute().getMessage()).isEqualTo("One. Two.");
    }

    private void send(String type, String payload) {
        rig.routed("e0", type, "1", payload, TopologyRig.START);
    }

    private boolean isClear() {
        return OutageCheck.isClear(check.execute());
    }
}
