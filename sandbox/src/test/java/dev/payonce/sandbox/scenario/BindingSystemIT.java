package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.process.Ports.LOOPBACK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.payonce.promises.Evidence;
import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.Knob;
import dev.payonce.sandbox.bank.MockBank;
import dev.payonce.sandbox.evidence.Summary;
import dev.payonce.sandbox.kafka.EmbeddedBroker;
import dev.payonce.sandbox.process.ChildProcess;
import dev.payonce.sandbox.process.Ports;
import dev.payonce.sandbox.service.ServiceProcess;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The accidents of recovery.md, each followed by its steps. The bank forgets its keys at once, so only a look-up protects. */
@Tag("systems")
@ExtendWith(Stages.class)
class BindingSystemIT {

    private static final int ORDERS = 20;
    private static final String RECOVER = "java -jar payment-app.jar recover";

    private Stage stage;
    private KafkaOperator kafka;
    private String application;
    private String orders;
    private String saga;
    private String deadLetters;

    @BeforeEach
    void setTheStage(Stage given) {
        stage = given;
        kafka = new KafkaOperator(stage.bootstrapServers);
        application = stage.environment.get("APPLICATION_ID");
        orders = stage.environment.get("ORDERS_TOPIC");
        saga = stage.environment.get("SAGA_TOPIC");
        deadLetters = stage.environment.get("DEAD_LETTER_TOPIC");
        stage.environment.putAll(Map.of("SAGA_FORMAT", "json", "INTERNAL_PARTITIONS", "2", "BANK_TIMEOUT", "10s"));
        stage.bank().set(Knob.KEY_LIFETIME_MS, 1);
    }

    @AfterEach
    void leave() {
        kafka.close();
    }

    @Test
    void aResetIsRefusedUntilItIsRecoveredAndPaidOrdersAreThenRefunded() {
        ServiceProcess service = payOrders(stage.instance().start());
        service.process().terminate();
        kafka.resetApplication(application, orders);
        cancel(stage, 1, 5);
        stage.shop.place(5);

        assertRefused(service, "is lost or incomplete", RECOVER);
        assertThat(stage.run(Release.TODAY, "recover", "--confirm")).contains("No payment is left", "30 offsets");
        service.start();
        cancel(stage, 6, 10);

        assertThat(judged(stage).books()).hasSize(ORDERS + 5 + 10);
        assertThat(check(service, "ledger")).contains("\"degraded\":true", "may be incomplete", "recover --end");
        stage.run(Release.TODAY, "recover", "--end", "--confirm");
        await("the doubt to end").until(() -> !check(service, "ledger").contains("degraded"));
    }

    @Test
    void deletedTopicsStopAnInstanceAndEachTraceThatIsLeftRefusesTheNext() {
        ServiceProcess service = payOrders(stage.instance().start());
        stage.excuseThreadsCutOffFromKafka();

        kafka.delete(List.of(application + "-payments-changelog"));
        assertStops(service, "must stop", application + "-payments-changelog", RECOVER);

        kafka.delete(kafka.internalTopicsOf(application));
        kafka.delete(List.of(application + "-identity"));
        service.wipe();
        assertRefused(service, "its consumer group has read orders", RECOVER);
        kafka.deleteGroup(application);
        assertRefused(service, saga + " has outcomes", RECOVER);
    }

    /** The other cluster also has a broker that is down, and rules about who may change a topic. */
    @Test
    void aMoveToAClusterWhoseMirrorWasBehindIsRefusedUntilItIsRecovered() {
        String changelog = application + "-payments-changelog";
        ServiceProcess service = payOrders(stage.instance().start());
        // A payment that the mirror shows as open goes on under its key, as after a crash.
        stage.bank().behave(Behaviour.NORMAL.with(Knob.OUTAGE_STATUS, 503));
        stage.shop.place(ORDERS);
        await("the open payments")
                .until(() -> kafka.read(changelog).stream()
                                .map(record -> record.key())
                                .distinct()
                                .count()
                        == 2 * ORDERS);
        var mirrored = new ArrayList<>(kafka.read(changelog));
        mirrored.addAll(kafka.read(application + "-identity"));
        kafka.expireAllOf(orders);
        stage.bank().set(Knob.OUTAGE_STATUS, 0);
        await("the open payments to be paid")
                .until(() -> stage.witness.now().heard().size() == 2 * ORDERS);
        cancel(stage, 1, 3);
        stage.shop.place(5);
        judged(stage);
        mirrored.addAll(kafka.read(orders));
        service.process().terminate();

        try (EmbeddedBroker other = clusterWithABrokerDown(stage.folder.resolve("other"));
                Stage moved = new Stage(application, stage.folder.resolve("moved"), other.bootstrapServers());
                KafkaOperator there = new KafkaOperator(other.bootstrapServers())) {
            there.create(changelog, 2, Map.of("cleanup.policy", "compact"));
            there.create(application + "-identity", 1, Map.of());
            there.createWithReplicas(saga, 2, Map.of("unclean.leader.election.enable", "true"));
            there.write(mirrored);
            stage.environment.put("KAFKA_BOOTSTRAP_SERVERS", other.bootstrapServers());
            service.set("KAFKA_BOOTSTRAP_SERVERS", other.bootstrapServers());

            assertRefused(service, "copied from another cluster", RECOVER);
            assertThat(stage.run(Release.TODAY, "recover", "--confirm")).contains("are kept");
            service.start();
            cancel(moved, 4, 6);
            cancel(moved, ORDERS + 1, ORDERS + 3);

            assertThat(judged(stage, moved).books()).hasSize(2 * ORDERS + 5 + 9);
            await("the kept payments to be settled")
                    .until(() -> moved.witness.now().heard().size() == ORDERS + 5 + 9);
            assertThat(there.replicasOf(application + "-by-order-id-repartition"))
                    .isEqualTo(2);
            assertThat(there.setting(saga, "unclean.leader.election.enable")).isEqualTo("false");
            awaitFinding(service, "fewer than 2 replicas: " + changelog);

            service.process().terminate();
            there.set(changelog, "cleanup.policy", "delete");
            there.forbidChangingTheSettingsOf(changelog);
            assertRefused(service, "--alter --topic " + changelog + " --add-config 'cleanup.policy=compact'");
        }
    }

    @Test
    void aNewApplicationIdTakesOverOnceTheOldOneHasStoppedAndATrialIsNoRelative() {
        ServiceProcess old = payOrders(stage.instance().start());
        ServiceProcess renamed = stage.instance().set("APPLICATION_ID", application + ".renamed");
        assertThat(check(old, "ledger")).as("beside others of its namespace").doesNotContain("degraded");

        try (MockBank trialBank = MockBank.start(Behaviour.NORMAL)) {
            renamed.launch();
            ServiceProcess trial = stage.instance()
                    .set("APPLICATION_ID", application + ".trial")
                    .set("BANK_NAMESPACE", "trial")
                    .set("BANK_URL", trialBank.url().toString())
                    .set("SAGA_TOPIC", application + ".trial.saga")
                    .start();
            assertThat(check(trial, "ledger")).doesNotContain("degraded");
            assertExitsUnready(renamed, "Application \"" + application + "\" is charging the same orders");
            old.process().terminate();
            cancel(stage, 1, 10);
            renamed.start();

            assertThat(judged(stage).books()).hasSize(ORDERS + 10);
            assertThat(check(renamed, "ledger")).contains("\"degraded\":true", application);
        }
    }

    @Test
    void settingsChangeFreelyUntilTheFirstPaymentAndThenOnlyByTheCommand() {
        ServiceProcess service = stage.instance().set("AMOUNT_UNIT", "minor").set("DEFAULT_CURRENCY", "USD");
        service.start().process().terminate();
        payOrders(service.set("AMOUNT_UNIT", "MAJOR")
                .set("DEFAULT_CURRENCY", "vnd")
                .start());

        stage.environment.putAll(Map.of("AMOUNT_UNIT", "minor", "ORDER_ID_FIELD", "/order_id"));
        ServiceProcess other = stage.instance();
        assertRefused(other, "AMOUNT_UNIT is \"minor\" here", "pin --confirm AMOUNT_UNIT,ORDER_ID_FIELD ");
        assertThat(stage.run(Release.TODAY, "pin")).contains("Payments keep their amounts", "Nothing was changed");
        assertThat(service.process().isAlive()).isTrue();

        stage.run(Release.TODAY, "pin", "--confirm", "AMOUNT_UNIT,ORDER_ID_FIELD");
        assertStops(service, "must stop", "is pinned as \"minor\"");
        payOrders(other.start());
        assertThat(judged(stage).books()).hasSize(2 * ORDERS);
    }

    @Test
    void anotherBankIsRefusedAndTheSameAtANewAddressIsWaitedFor() {
        try (MockBank another = MockBank.start(Behaviour.NORMAL)) {
            ServiceProcess service =
                    stage.instance().set("BANK_URL", another.url().toString());
            service.start().process().terminate();
            payOrders(service.set("BANK_URL", stage.bank().url().toString()).start());
            stage.bank().set(Knob.OUTAGE_STATUS, 503);
            stage.shop.place(ORDERS);
            service.process().terminate();

            assertRefused(service.set("BANK_URL", another.url().toString()), "pin --confirm BANK ");
            assertThat(another.books()).isEmpty();

            ChildProcess moved = service.set(
                            "BANK_URL", "http://localhost:" + stage.bank().url().getPort())
                    .launch();
            moved.awaitUntil("waiting", () -> moved.log().contains("Waiting for the bank"));
            stage.bank().set(Knob.OUTAGE_STATUS, 0);
            assertThat(judged(stage).books()).hasSize(2 * ORDERS);
        }
    }

    @Test
    void unsafeTopicsAreMendedAtTheStartAndNamedWhileItRuns() {
        String changelog = application + "-payments-changelog";
        String log = stage.repartitionTopic("by-order-id");
        stage.bank().behave(Behaviour.NORMAL);
        kafka.create(deadLetters, 1, Map.of("cleanup.policy", "compact"));
        kafka.create(changelog, 2, Map.of());
        kafka.create(log, 2, Map.of("retention.bytes", "1000000"));
        kafka.create(saga, 2, Map.of("max.message.bytes", "100"));
        ServiceProcess service = stage.instance().start();

        assertThat(kafka.setting(deadLetters, "cleanup.policy")).isEqualTo("delete");
        assertThat(kafka.setting(deadLetters, "retention.ms")).isEqualTo("-1");
        assertThat(kafka.setting(changelog, "cleanup.policy")).isEqualTo("compact");
        assertThat(kafka.setting(log, "retention.bytes")).isEqualTo("-1");
        payOrders(service);

        kafka.set(deadLetters, "cleanup.policy", "compact");
        stage.write(orders, null, "not JSON".getBytes(UTF_8));
        await("the dead letter with no key").until(() -> kafka.read(deadLetters).size() == 1);
        awaitFinding(service, "--topic " + deadLetters + " --add-config 'cleanup.policy=delete'");
        kafka.set(deadLetters, "cleanup.policy", "delete");
        kafka.set(deadLetters, "max.message.bytes", "5000");
        awaitFinding(service, deadLetters + " has shrunk");
        kafka.set(deadLetters, "max.message.bytes", "2000000");

        // The broker makes it anew for the next outcome, with one partition.
        kafka.delete(List.of(saga));
        stage.shop.place(ORDERS);
        assertStops(service, saga + " was deleted, and made anew with fewer partitions");
        awaitFinding(service.start(), saga + " was deleted");
        stage.run(Release.TODAY, "recover", "--outputs", "--confirm");
        await("what waited").until(() -> kafka.read(saga).size() == ORDERS);
        await("the check to clear").until(() -> !check(service, "topics").contains("degraded"));
        assertThat(stage.bank().books()).hasSize(2 * ORDERS);

        kafka.set(changelog, "cleanup.policy", "delete");
        kafka.expireAllOf(changelog);
        assertStops(service, "records have expired", RECOVER);
    }

    @Test
    void aChargeFromInNextYearIsRefused() {
        String nextYear = Instant.now().plus(365, ChronoUnit.DAYS).toString();
        assertRefused(stage.instance().set("CHARGE_FROM", nextYear), "more than a week ahead");
    }

    private ServiceProcess payOrders(ServiceProcess service) {
        int before = stage.witness.now().heard().size();
        stage.shop.place(ORDERS);
        await("the orders to be paid").until(() -> stage.witness.now().heard().size() == before + ORDERS);
        return service;
    }

    private static void cancel(Stage where, int firstOrder, int lastOrder) {
        IntStream.rangeClosed(firstOrder, lastOrder).mapToObj(Integer::toString).forEach(where.shop::cancel);
        where.shop.flush();
    }

    /** By the four promises, as a saga that drops the outcomes whose ids it has seen. */
    private Evidence judged(Stage... stages) {
        await("the promises")
                .untilAsserted(
                        () -> assertThat(evidenceOf(stages).brokenOnceSettled()).isEmpty());
        return evidenceOf(stages);
    }

    private Evidence evidenceOf(Stage... stages) {
        List<Evidence> all = Stream.of(stages).map(each -> each.witness.now()).toList();
        Evidence evidence = new Evidence(
                all.stream().flatMap(each -> each.sent().stream()).toList(),
                stage.bank().books(),
                all.stream().flatMap(each -> each.heard().stream()).distinct().toList(),
                all.stream().flatMap(each -> each.deadLetters().stream()).toList());
        if (!evidence.brokenSoFar().isEmpty() || !evidence.deadLetters().isEmpty()) {
            throw new IllegalStateException(Summary.of(evidence).toString());
        }
        return evidence;
    }

    private void assertRefused(ServiceProcess service, String... words) {
        service.launch();
        assertExitsUnready(service, words);
    }

    private void assertExitsUnready(ServiceProcess service, String... words) {
        await("a refusal, or a start").until(() -> !service.process().isAlive() || service.isHealthy());
        assertThat(service.process().isAlive()).as("it runs").isFalse();
        assertStops(service, words);
    }

    private static void assertStops(ServiceProcess service, String... words) {
        await("the instance to stop").until(() -> !service.process().isAlive());
        assertThat(service.process().awaitExit()).isOne();
        String log = service.process().log();
        assertThat(log.substring(
                        Math.max(log.lastIndexOf("PayOnce cannot start"), log.lastIndexOf("PayOnce must stop"))))
                .contains(words);
    }

    private static void awaitFinding(ServiceProcess service, String words) {
        await(words).untilAsserted(() -> assertThat(check(service, "topics")).contains("\"degraded\":true", words));
    }

    private static String check(ServiceProcess service, String name) {
        try {
            var checks =
                    new JsonObject(service.get(service.admin("/healthcheck")).body());
            return checks.getJsonObject(name, new JsonObject()).encode();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static ConditionFactory await(String what) {
        return Stage.await(what).atMost(Duration.ofSeconds(90)).pollInterval(Duration.ofMillis(200));
    }

    private static EmbeddedBroker clusterWithABrokerDown(Path folder) {
        int[] ports = Ports.free(3);
        Map<String, String> both = Map.of(
                "controller.quorum.voters", "1@" + LOOPBACK + ":" + ports[0],
                "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "allow.everyone.if.no.acl.found", "true");
        Map<String, String> first = new HashMap<>(both);
        first.put(
                "listeners", "PLAINTEXT://%s:%d,CONTROLLER://%s:%d".formatted(LOOPBACK, ports[1], LOOPBACK, ports[0]));
        Map<String, String> second = new HashMap<>(both);
        second.putAll(Map.of(
                "node.id", "2", "process.roles", "broker", "listeners", "PLAINTEXT://" + LOOPBACK + ":" + ports[2]));
        EmbeddedBroker up = EmbeddedBroker.start(folder.resolve("1"), ports[1], first);
        EmbeddedBroker.start(folder.resolve("2"), ports[2], second).close();
        return up;
    }
}
