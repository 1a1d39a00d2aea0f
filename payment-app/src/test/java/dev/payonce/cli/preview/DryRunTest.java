package dev.payonce.cli.preview;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.payonce.outbox.Decoded;
import dev.payonce.outbox.InputCase;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import dev.payonce.registry.FakeRegistry;
import dev.payonce.registry.SchemaRegistry;
import dev.payonce.topology.stage.ChargeFrom;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class DryRunTest {
    @Test
    void forecastsWhatTheServiceDoesWithEveryInputCase() throws IOException {
        try (FakeRegistry fake = new FakeRegistry();
                SchemaRegistry registry = fake.client()) {
            for (InputCase given : InputCase.all()) {
                given.registerSchemas(fake);
                OutboxDecoder decoder = new OutboxDecoder(given.curedSettings(), registry, false);
                await().pollDelay(Duration.ZERO).untilAsserted(() -> {
                    DryRun dryRun = new DryRun(ChargeFrom.BEGINNING);
                    List<DryRun.Line> lines = given.records().stream()
                            .map(record -> dryRun.next(
                                    decoder.decode(record.key(), record.value(), record.headers(), false), 0))
                            .toList();

                    assertThat(lines)
                            .as("%s", given)
                            .filteredOn(line -> line.verdict().equals("charge")
                                    && given.expected("cancelled")
                                            .valueStream()
                                            .noneMatch(order -> line.why().contains(order.asText())))
                            .hasSameSizeAs(given.expected("charges"));
                    assertThat(lines)
                            .filteredOn(line -> line.verdict().equals("dead letter"))
                            .map(line -> line.why().split(":", 2)[0])
                            .containsExactlyInAnyOrderElementsOf(given.expected("dead_letters")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .toList());
                });
            }
        }
    }

    @Test
    void anOrderWhoseCancellationIsFromBeforeChargeFromIsRefusedAsTheLedgerRefusesIt() {
        DryRun dryRun = new DryRun(new ChargeFrom(100));
        dryRun.next(new Decoded.Event(new OrderEvent.Cancelled("e1", "7"), false), 50);

        DryRun.Line order = dryRun.next(
                new Decoded.Event(new OrderEvent.Created("e2", "7", Money.of(500, "USD"), Payer.NONE), false), 150);

        assertThat(order.verdict()).isEqualTo("dead letter");
        assertThat(order.why()).startsWith("external_order: order 7, event e2");
    }

    @Test
    void aCancellationIsFollowedToTheSpellingUnderWhichItsOrderIsKnown() {
        DryRun dryRun = new DryRun(new ChargeFrom(100));
        dryRun.next(new Decoded.Event(new OrderEvent.Created("e1", "7", Money.of(500, "USD"), Payer.NONE), false), 150);

        assertThat(dryRun.next(new Decoded.Event(new OrderEvent.Cancelled("e2", "7 ", null, "7"), false), 150))
                .isEqualTo(new DryRun.Line("cancel", "order 7, event e2: OrderCancelled"));
    }

    @Test
    void aCancellationOfAnUnknownOrderIsShownAsWaitingAndStopsThatOrder() {
        DryRun dryRun = new DryRun(new ChargeFrom(100));

        DryRun.Line cancellation =
                dryRun.next(new Decoded.Event(new OrderEvent.Cancelled("e1", "7 ", null, "7"), false), 150);
        DryRun.Line order = dryRun.next(
                new Decoded.Event(new OrderEvent.Created("e2", "7", Money.of(500, "USD"), Payer.NONE), false), 150);

        assertThat(cancellation.verdict()).isEqualTo("cancel later");
        assertThat(cancellation.why()).startsWith("order 7 , event e1: it waits STUCK_AFTER");
        assertThat(order.verdict()).isEqualTo("cancel");
        assertThat(order.why()).contains("it is not charged");
    }
}
