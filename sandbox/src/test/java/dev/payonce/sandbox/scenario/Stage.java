package dev.payonce.sandbox.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Evidence;
import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.MockBank;
import dev.payonce.sandbox.evidence.OrderFeed;
import dev.payonce.sandbox.evidence.OutcomeDecoder;
import dev.payonce.sandbox.evidence.Summary;
import dev.payonce.sandbox.evidence.Witness;
import dev.payonce.sandbox.kafka.TopicReader;
import dev.payonce.sandbox.kafka.Topics;
import dev.payonce.sandbox.process.ChildProcess;
import dev.payonce.sandbox.process.Jvm;
import dev.payonce.sandbox.registry.MockRegistry;
import dev.payonce.sandbox.service.ServiceProcess;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** One scenario's topics, bank, registry and instances. */
final class Stage implements AutoCloseable {

    private static final Duration PATIENCE = Duration.ofMinutes(4);

    final Map<String, String> environment = new HashMap<>();
    final MockRegistry registry = MockRegistry.start();
    final Path folder;
    final String bootstrapServers;
    final Topics topics;
    final OrderFeed shop;
    final Witness witness;

    private final List<ServiceProcess> instances = new ArrayList<>();
    private final Instant opened = Instant.now();
    private final String name;
    private MockBank bank = MockBank.start(Behaviour.NORMAL);
    private boolean cutOffFromKafka;
    private boolean closed;

    Stage(String name, Path folder, String bootstrapServers) {
        this.name = name;
        this.folder = folder;
        this.bootstrapServers = bootstrapServers;
        environment.putAll(Map.of(
                "KAFKA_BOOTSTRAP_SERVERS",
                bootstrapServers,
                "APPLICATION_ID",
                name,
                "ORDERS_TOPIC",
                name + ".orders",
                "SAGA_TOPIC",
                name + ".saga",
                "DEAD_LETTER_TOPIC",
                name + ".dead-letters",
                "SCHEMA_REGISTRY_URL",
                registry.url().toString(),
                "BANK_NAMESPACE",
                "shop",
                "AMOUNT_UNIT",
                "major",
                "DEFAULT_CURRENCY",
                OrderFeed.CURRENCY,
                "CHARGE_FROM",
                "beginning"));
        environment.put("BANK_URL", bank.url().toString());
        topics = new Topics(bootstrapServers);
        topics.create(name + ".orders", 4);
        shop = new OrderFeed(bootstrapServers, name + ".orders");
        witness = new Witness(
                new TopicReader(bootstrapServers, name + ".saga"),
                new TopicReader(bootstrapServers, name + ".dead-letters"),
                new OutcomeDecoder(registry::schema),
                () -> bank.books(),
                shop::sent);
    }

    static ConditionFactory await(String what) {
        return Awaitility.await(what).atMost(PATIENCE).pollInSameThread().pollInterval(Duration.ofMillis(20));
    }

    MockBank bank() {
        return bank;
    }

    void use(MockBank another) {
        bank.close();
        bank = another;
        environment.put("BANK_URL", bank.url().toString());
    }

    /** Not yet started. */
    ServiceProcess instance() {
        var instance = new ServiceProcess(folder.resolve("instance-" + (instances.size() + 1)), environment);
        instances.add(instance);
        return instance;
    }

    String repartitionTopic(String step) {
        return name + "-" + step + "-repartition";
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Closing the producer waits for it.
    void write(String topic, String key, byte[] value) {
        Map<String, Object> cluster = Map.of("bootstrap.servers", bootstrapServers);
        try (var producer = new KafkaProducer<>(cluster, new StringSerializer(), new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(topic, key, value));
        }
    }

    /** Starts a command of the jar, beside its {@code config.yml}. */
    ChildProcess launch(Release release, String... arguments) {
        ProcessBuilder command = Jvm.LIGHT.running(release.jar(), arguments);
        command.directory(release.config().getParent().toFile()).environment().clear();
        command.environment().putAll(environment);
        return ChildProcess.start(command, folder.resolve("command-" + UUID.randomUUID() + ".log"));
    }

    /** Gives the output of a command that must succeed. */
    String run(Release release, String... arguments) {
        try (ChildProcess process = launch(release, arguments)) {
            assertThat(process.awaitExit()).as(process::log).isZero();
            return process.log();
        }
    }

    /** Runs {@code reconcile} on the bank's statement. */
    String reconcile(Release release) throws IOException {
        Path statement = folder.resolve("statement.csv");
        try (InputStream lines = bank.url().resolve("/statement.csv").toURL().openStream()) {
            Files.copy(lines, statement);
        }
        return run(release, "reconcile", statement.toString());
    }

    /** For a scenario that freezes an instance. Any other dead thread still fails it. */
    void excuseThreadsCutOffFromKafka() {
        cutOffFromKafka = true;
    }

    void awaitWorkSharedBy(int members) {
        await("the work to be shared").until(() -> topics.isSharedBy(name, members));
    }

    /** Waits for everything to settle, and fails unless all four promises hold. */
    Evidence settle() {
        return settleWithDeadLetters(0);
    }

    Evidence settleWithDeadLetters(int expected) {
        shop.flush();
        await("the orders to be read").until(() -> topics.isConsumed(name + ".orders", name));
        Summary summary = Summary.of(witness.onceSettled(PATIENCE));
        System.out.printf(
                "%s after %d s, %s%n%s%n",
                name, Duration.between(opened, Instant.now()).toSeconds(), bank.calls(), summary);
        assertThat(summary.violations().isEmpty()
                        && summary.evidence().deadLetters().size() == expected)
                .as("%s%nLogs are in %s", summary, folder)
                .isTrue();
        return summary.evidence();
    }

    /** Fails if a stream thread has died, so that no scenario can forget to look. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        instances.forEach(ServiceProcess::wipe);
        witness.close();
        shop.close();
        topics.close();
        bank.close();
        registry.close();
        assertThat(instances)
                .flatMap(ServiceProcess::deadThreads)
                .filteredOn(death -> !(cutOffFromKafka && death.isCutOffFromKafka()))
                .as("dead stream threads, logged in %s", folder)
                .isEmpty();
    }
}
