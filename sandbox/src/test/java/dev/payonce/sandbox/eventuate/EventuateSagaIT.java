package dev.payonce.sandbox.eventuate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.MockBank;
import dev.payonce.sandbox.kafka.EmbeddedBroker;
import dev.payonce.sandbox.kafka.TopicReader;
import dev.payonce.sandbox.kafka.Topics;
import dev.payonce.sandbox.process.Ports;
import dev.payonce.sandbox.service.ServiceProcess;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventuateSagaIT {
    @TempDir
    Path folder;

    @Test
    void sagasCompleteAndCompensateThroughTheServiceWhileAnotherNamesNoRealTopic() throws Exception {
        try (var broker = EmbeddedBroker.start(
                        folder.resolve("kafka"), Ports.free(), Map.of("auto.create.topics.enable", "false"));
                var topics = new Topics(broker.bootstrapServers());
                var bank = MockBank.start(Behaviour.NORMAL);
                var orchestrator = new Orchestrator(broker.bootstrapServers());
                var deadLetters = new TopicReader(broker.bootstrapServers(), "payonce.dead-letters");
                var service = service(broker, bank)) {
            topics.create("outbox.event.Order", 1);
            topics.create(orchestrator.replyTopic, 2);
            service.start();

            var stray = new OrderSaga.ChargePaymentCommand("stray", BigDecimal.ONE, "USD");
            orchestrator.commands.send(OrderSaga.CHANNEL, stray, "no.such.topic", Map.of());
            orchestrator.begin(new OrderSaga.Order("shipped", "19.99", true));
            orchestrator.begin(new OrderSaga.Order("sold-out", "5.00", false));
            orchestrator.begin(new OrderSaga.Order("senseless", "-1", true));

            List<String> reasons = new ArrayList<>();
            await().atMost(Duration.ofMinutes(2)).pollInSameThread().until(() -> {
                orchestrator.takeReplies();
                deadLetters
                        .catchUp()
                        .forEach(letter -> reasons.add(new String(
                                letter.headers().lastHeader("dlq.reason").value(), UTF_8)));
                return orchestrator.saga.endings.size() == 3 && reasons.size() >= 4;
            });
            assertThat(orchestrator.saga.endings)
                    .isEqualTo(Map.of(
                            "shipped", "completed [paid 1999]",
                            "sold-out", "rolled back [paid 500, refunded 500]",
                            "senseless", "rolled back [failed bad_amount]"));
            assertThat(orchestrator.takeReplies()).isEqualTo(4);
            assertThat(reasons).containsExactlyInAnyOrder("unanswerable", "unanswerable", "bad_amount", "bad_amount");
            assertThat(bank.books())
                    .extracting(line -> line.kind() + " " + line.orderId() + " " + line.amountMinor())
                    .containsExactlyInAnyOrder("CHARGE shipped 1999", "CHARGE sold-out 500", "REFUND sold-out 500");
            assertThat(service.deadThreads()).isEmpty();
        }
    }

    private ServiceProcess service(EmbeddedBroker broker, MockBank bank) throws Exception {
        return new ServiceProcess(
                Files.createDirectory(folder.resolve("service")),
                Map.of(
                        "KAFKA_BOOTSTRAP_SERVERS", broker.bootstrapServers(),
                        "BANK_URL", bank.url().toString(),
                        "BANK_NAMESPACE", "shop",
                        "AMOUNT_UNIT", "major",
                        "DEFAULT_CURRENCY", "none",
                        "CHARGE_FROM", "beginning",
                        "SAGA_FORMAT", "json",
                        "INTERNAL_PARTITIONS", "2",
                        "EVENTUATE_CHANNEL", OrderSaga.CHANNEL,
                        "EVENTUATE_REPLY_PACKAGE", PaymentCompleted.class.getPackageName()));
    }
}
