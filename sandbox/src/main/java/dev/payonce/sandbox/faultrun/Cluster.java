package dev.payonce.sandbox.faultrun;

import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.Listener;
import dev.payonce.sandbox.bank.MockBank;
import dev.payonce.sandbox.connect.ConnectProcess;
import dev.payonce.sandbox.database.PostgresDatabase;
import dev.payonce.sandbox.evidence.OrderFeed;
import dev.payonce.sandbox.kafka.BrokerCluster;
import dev.payonce.sandbox.kafka.Topics;
import dev.payonce.sandbox.process.Jvm;
import dev.payonce.sandbox.registry.MockRegistry;
import dev.payonce.sandbox.service.ServiceProcess;
import java.nio.file.Path;
import java.util.Map;

/** Everything that a fault can strike. */
final class Cluster implements AutoCloseable {

    static final String ORDERS_TOPIC = "outbox.event.Order";
    static final String SAGA_TOPIC = "saga.payment";
    static final String DEAD_LETTER_TOPIC = "payonce.dead-letters";
    static final String GROUP = "payonce";

    final BrokerCluster brokers;
    final Topics topics;
    final PostgresDatabase database;
    final ConnectProcess connect;
    final MockBank bank;
    final MockRegistry registry = MockRegistry.start();
    final Fleet fleet;

    Cluster(Path folder, Behaviour behaviour, boolean naive, long seed) {
        brokers = BrokerCluster.start(folder, 3, Jvm.LIGHT, Map.of());
        String servers = brokers.bootstrapServers();
        topics = new Topics(servers);
        topics.create(ORDERS_TOPIC, 4);
        database = PostgresDatabase.start(folder.resolve("postgres"));
        connect = new ConnectProcess(folder.resolve("connect"), servers, database.connector(servers), Jvm.LIGHT);
        bank = MockBank.start(Listener.plain(0), behaviour, seed);
        Map<String, String> environment = Map.of(
                "KAFKA_BOOTSTRAP_SERVERS",
                servers,
                "SCHEMA_REGISTRY_URL",
                registry.url().toString(),
                "DATABASE_URL",
                database.jdbcUrl(),
                "BANK_URL",
                bank.url().toString(),
                "BANK_TIMEOUT",
                "2s",
                "BANK_NAMESPACE",
                "shop",
                "AMOUNT_UNIT",
                "major",
                "DEFAULT_CURRENCY",
                OrderFeed.CURRENCY,
                "CHARGE_FROM",
                "beginning");
        fleet = new Fleet(number -> {
            Path home = folder.resolve("instance-" + number);
            return naive
                    ? new Consumer.Naive(home, environment)
                    : new Consumer.PayOnce(new ServiceProcess(home, environment));
        });
    }

    @Override
    public void close() {
        fleet.close();
        connect.close();
        topics.close();
        brokers.close();
        database.close();
        bank.close();
        registry.close();
    }
}
