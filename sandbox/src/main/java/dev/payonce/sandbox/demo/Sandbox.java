package dev.payonce.sandbox.demo;

import static dev.payonce.sandbox.process.Ports.LOOPBACK;

import dev.payonce.promises.Sent;
import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.Listener;
import dev.payonce.sandbox.bank.MockBank;
import dev.payonce.sandbox.connect.ConnectProcess;
import dev.payonce.sandbox.database.Database;
import dev.payonce.sandbox.database.Engine;
import dev.payonce.sandbox.database.Sql;
import dev.payonce.sandbox.evidence.OutcomeDecoder;
import dev.payonce.sandbox.evidence.Witness;
import dev.payonce.sandbox.kafka.EmbeddedBroker;
import dev.payonce.sandbox.kafka.TopicReader;
import dev.payonce.sandbox.kafka.Topics;
import dev.payonce.sandbox.process.Jvm;
import dev.payonce.sandbox.registry.MockRegistry;
import dev.payonce.sandbox.service.ServiceProcess;
import dev.payonce.sandbox.shop.SagaListener;
import dev.payonce.sandbox.shop.Shop;
import dev.payonce.sandbox.shop.Storefront;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Every server from the shop to the bank, started and joined up. */
final class Sandbox {

    static final String ORDERS_TOPIC = "outbox.event.Order";
    static final long ITEMS_IN_STOCK = 1_000_000;
    private static final String SAGA_TOPIC = "saga.payment";

    final MockBank bank;
    final Sql sql;
    final ConnectProcess connect;
    final ServiceProcess service;
    final Shop shop;
    final SagaListener listener;
    private final Map<Port, Integer> ports;
    private final EmbeddedBroker broker;
    private final OutcomeDecoder outcomes;

    /** @param ready is told each server's name and address once it serves */
    Sandbox(Running running, Path home, Engine engine, Map<Port, Integer> ports, BiConsumer<String, String> ready) {
        this.ports = ports;
        Database database = running.start(() -> engine.start(home.resolve("database"), port(Port.DATABASE_PORT)));
        sql = running.start(() -> new Sql(database.jdbcUrl()));
        ready.accept(engine.title(), database.jdbcUrl().replaceFirst("&.*", ""));

        broker = running.start(() -> EmbeddedBroker.start(home.resolve("kafka"), port(Port.KAFKA_PORT), Map.of()));
        try (var topics = new Topics(broker.bootstrapServers())) {
            topics.create(ORDERS_TOPIC, 4);
        }
        ready.accept("Kafka", broker.bootstrapServers());

        MockRegistry registry = running.start(() -> MockRegistry.start(port(Port.REGISTRY_PORT)));
        outcomes = new OutcomeDecoder(registry::schema);
        ready.accept("Schema registry", url(Port.REGISTRY_PORT));

        bank = running.start(() -> MockBank.start(Listener.plain(port(Port.BANK_PORT)), Behaviour.NORMAL, 0));
        ready.accept("Mock bank", url(Port.BANK_PORT));

        service = running.start(() -> service(home.resolve("service"), engine, database));
        var launched = service.launch();
        connect = running.start(() -> new ConnectProcess(
                home.resolve("connect"),
                broker.bootstrapServers(),
                database.connector(broker.bootstrapServers()),
                Jvm.LIGHT,
                port(Port.CONNECT_PORT)));
        ready.accept("Debezium", url(Port.CONNECT_PORT));
        launched.awaitUntil("healthy", service::isHealthy);
        ready.accept("PayOnce", url(Port.HTTP_PORT));

        shop = new Shop(sql, ITEMS_IN_STOCK);
        listener = running.start(() -> new SagaListener(reader(SAGA_TOPIC), outcomes, shop));
        running.start(() -> new Storefront(shop, port(Port.SHOP_PORT)));
        ready.accept("Shop", url(Port.SHOP_PORT));
    }

    String url(Port port) {
        return "http://localhost:" + port(port);
    }

    TopicReader reader(String topic) {
        return new TopicReader(broker.bootstrapServers(), topic);
    }

    Witness witness(Supplier<List<Sent>> sent) {
        return new Witness(reader(SAGA_TOPIC), reader("payonce.dead-letters"), outcomes, bank::books, sent);
    }

    private int port(Port port) {
        return Objects.requireNonNull(ports.get(port));
    }

    private ServiceProcess service(Path home, Engine engine, Database database) {
        return new ServiceProcess(home, Map.of())
                .on(Jvm.LIGHT.with(
                        "-Ddw.server.applicationConnectors[0].bindHost=" + LOOPBACK,
                        "-Ddw.server.adminConnectors[0].bindHost=" + LOOPBACK))
                .set("KAFKA_BOOTSTRAP_SERVERS", broker.bootstrapServers())
                .set("SCHEMA_REGISTRY_URL", "http://" + LOOPBACK + ":" + port(Port.REGISTRY_PORT))
                .set("BANK_URL", bank.url().toString())
                .set("BANK_TIMEOUT", "2s")
                .set("BANK_NAMESPACE", "sandbox")
                .set("AMOUNT_UNIT", "major")
                .set("DEFAULT_CURRENCY", Shop.CURRENCY)
                .set("CHARGE_FROM", "beginning")
                .set("HTTP_PORT", Integer.toString(port(Port.HTTP_PORT)))
                .set("ADMIN_PORT", Integer.toString(port(Port.ADMIN_PORT)))
                .set("PIPELINE_CONNECT_URL", "http://" + LOOPBACK + ":" + port(Port.CONNECT_PORT))
                .set("PIPELINE_POSTGRES_URL", engine == Engine.POSTGRES ? database.jdbcUrl() : "")
                .set("PIPELINE_INTERVAL", "2s");
    }
}
