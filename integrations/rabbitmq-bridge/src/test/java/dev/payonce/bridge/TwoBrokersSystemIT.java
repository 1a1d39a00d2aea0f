package dev.payonce.bridge;

import static dev.payonce.bridge.Arrivals.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.MockBank;
import dev.payonce.sandbox.evidence.OutcomeDecoder;
import dev.payonce.sandbox.evidence.Witness;
import dev.payonce.sandbox.kafka.EmbeddedBroker;
import dev.payonce.sandbox.kafka.TopicReader;
import dev.payonce.sandbox.registry.MockRegistry;
import dev.payonce.sandbox.service.ServiceProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Orders are born on the edge broker, and the centre pulls them with the shipped definitions. */
class TwoBrokersSystemIT {
    @AutoClose
    private Link link;

    @AutoClose
    private RabbitNode edge;

    @AutoClose
    private RabbitNode centre;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        edge = new RabbitNode(folder.resolve("edge")).launch();
        centre = new RabbitNode(folder.resolve("centre")).launch();
        edge.channel();
        link = new Link(edge.port());
    }

    @Test
    void theShovelEmptiesItsSource() throws Exception {
        new Orders("moved", 500).publish(edge.channel(), "orders", "order.created");

        centre.pullFrom(link.port(), "shovel.json");

        eventually().until(() -> centre.depth("orders") == 500 && edge.holds("orders") == 0);
    }

    @Test
    void federationLeavesItsSourceWhole() throws Exception {
        federate();

        new Orders("copied", 500).publish(edge.channel(), "orders", "order.created");

        eventually().until(() -> centre.depth("orders") == 500);
        assertThat(edge.depth("orders")).isEqualTo(500);
    }

    @Test
    void ordersThatComeBothWaysAreChargedOnceThroughACutLinkAndAKilledBridge(@TempDir Path folder) throws Exception {
        var orders = new Orders("twice", 2000);
        try (var kafka = EmbeddedBroker.start(folder.resolve("kafka"));
                var arrivals = new Arrivals(kafka.bootstrapServers());
                var bank = MockBank.start(Behaviour.NORMAL);
                var registry = MockRegistry.start();
                var payments = payments(folder, kafka, bank, registry);
                var bridge = BridgeProcess.between(centre, kafka.bootstrapServers(), folder.resolve("bridge"));
                var witness = new Witness(
                        new TopicReader(kafka.bootstrapServers(), "saga.payment"),
                        new TopicReader(kafka.bootstrapServers(), "payonce.dead-letters"),
                        new OutcomeDecoder(registry::schema),
                        bank::books,
                        orders::sent)) {
            federate();
            centre.pullFrom(link.port(), "shovel.json");
            bridge.set("RABBITMQ_PREFETCH", "100").start();
            payments.start();

            link.cutAfter(200_000);
            orders.publish(edge.channel(), "orders", "order.created");
            eventually()
                    .until(() -> link.isCut()
                            && edge.depth("orders") > 0
                            && !bank.books().isEmpty());

            // Paused first, so that it is sure to die with messages in hand.
            bridge.process().pause();
            link.mend();
            eventually().until(() -> centre.depth("orders") > 1000);
            bridge.process().kill();
            bridge.start();

            arrivals.await(orders, 2);
            var evidence = witness.onceSettled(Duration.ofMinutes(2));
            assertThat(evidence.brokenOnceSettled()).isEmpty();
            assertThat(evidence.deadLetters()).isEmpty();
            assertThat(evidence.books()).hasSize(orders.count());
            assertThat(evidence.heard()).hasSize(orders.count());
        }
    }

    private static ServiceProcess payments(Path folder, EmbeddedBroker kafka, MockBank bank, MockRegistry registry) {
        return new ServiceProcess(
                folder.resolve("payments"),
                Map.of(
                        "KAFKA_BOOTSTRAP_SERVERS",
                        kafka.bootstrapServers(),
                        "BANK_URL",
                        bank.url().toString(),
                        "SCHEMA_REGISTRY_URL",
                        registry.url().toString(),
                        "AMOUNT_UNIT",
                        "major",
                        "DEFAULT_CURRENCY",
                        "none",
                        "CHARGE_FROM",
                        "beginning",
                        "BANK_NAMESPACE",
                        "shop"));
    }

    /** Federation copies only what is published once its queue is bound upstream. */
    private void federate() throws Exception {
        centre.pullFrom(link.port(), "federation.json");
        eventually().until(this::isFederated);
    }

    private boolean isFederated() throws Exception {
        return edge.control("list_bindings", "source_name", "destination_name")
                .lines()
                .anyMatch(binding -> binding.startsWith("orders\tfederation:"));
    }
}
