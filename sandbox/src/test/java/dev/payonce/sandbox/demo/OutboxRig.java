package dev.payonce.sandbox.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.payonce.promises.Booked;
import dev.payonce.promises.Sent;
import dev.payonce.sandbox.database.Engine;
import dev.payonce.sandbox.evidence.Summary;
import dev.payonce.sandbox.evidence.Witness;
import dev.payonce.sandbox.process.Folders;
import dev.payonce.sandbox.shop.Shop;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One sandbox for a class of tests that write outbox rows themselves. After each, the promises judge everything. */
@Tag("systems")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OutboxRig {

    static final String CONNECTOR = "payonce-outbox";

    private final Running running = new Running();
    final List<Sent> committed = new ArrayList<>();
    private final List<Sent> setAside = new ArrayList<>();
    private final Engine engine;
    private final String resendEverything;
    private Witness witness;
    Sandbox sandbox;

    OutboxRig(Engine engine, String resendEverything) {
        this.engine = engine;
        this.resendEverything = resendEverything;
    }

    @BeforeAll
    void start(@TempDir Path home) {
        sandbox = new Sandbox(running, home, engine, Port.anyFree(), (server, address) -> {});
        witness = running.start(() -> sandbox.witness(
                () -> Stream.concat(committed.stream(), setAside.stream()).toList()));
    }

    @AfterEach
    void everyCommittedOrderIsChargedOnceAndNoOtherAtAll() {
        // Rows share a key, and so a partition: once this one is answered, those before it have been read.
        write(order());
        patiently().untilAsserted(() -> {
            Summary summary = Summary.of(witness.now());
            assertThat(summary.violations()).as("%s", summary).isEmpty();
            assertThat(summary.evidence().deadLetters()).hasSameSizeAs(setAside);
        });
        assertThat(charged())
                .containsExactlyInAnyOrderElementsOf(
                        committed.stream().map(Sent::orderId).toList());
        assertThat(sandbox.service.deadThreads()).isEmpty();
    }

    @AfterAll
    void stop() {
        running.close();
    }

    /** Waits until the order's dead letter has come, which is then expected for good. */
    void awaitSetAside(Sent.Created order) {
        setAside.add(order);
        patiently().untilAsserted(() -> assertThat(witness.now().deadLetters()).hasSameSizeAs(setAside));
        assertThat(payment(order)).contains("\"status\":\"external\"");
    }

    /** Leaves a row in the table that Kafka never got: the connector carries no update. */
    void writeUnseen(Sent.Created order, String createdAt) {
        insert(order, "'Unseen'");
        sandbox.sql.execute(
                "UPDATE outbox_events SET aggregate_type = 'Order', created_at = " + createdAt + " WHERE id = ?",
                order.eventId());
    }

    private String payment(Sent order) {
        return patiently()
                .until(
                        () -> sandbox.service.get(sandbox.service.api("/payments/" + order.orderId())),
                        answer -> answer.statusCode() == 200)
                .body();
    }

    /** Runs the shipped script, and waits until every row has come again. */
    void resend() {
        try (var orders = sandbox.reader(Sandbox.ORDERS_TOPIC)) {
            orders.catchUp();
            sandbox.sql.execute(resendEverything);
            sandbox.sql.run(
                    Folders.project().resolve("docker/" + engine.name().toLowerCase(Locale.ROOT) + "/resend.sql"));
            int rows = sandbox.sql
                    .query("SELECT id FROM outbox_events", row -> row.getString(1))
                    .size();
            var again = new ArrayList<>();
            patiently().untilAsserted(() -> {
                again.addAll(orders.catchUp());
                assertThat(again).hasSizeGreaterThanOrEqualTo(rows);
            });
        }
    }

    List<String> charged() {
        return sandbox.bank.books().stream().map(Booked::orderId).toList();
    }

    void awaitCharged(Sent order) {
        patiently().untilAsserted(() -> assertThat(charged()).contains(order.orderId()));
    }

    void awaitGauge(String sample) {
        awaitAdminPage("/prometheus", "payonce_pipeline_" + sample);
    }

    static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(1)).pollInSameThread();
    }

    void awaitHealth(String finding) {
        awaitAdminPage("/healthcheck", finding);
    }

    private void awaitAdminPage(String path, String text) {
        patiently().untilAsserted(() -> {
            var page = sandbox.service.get(sandbox.service.admin(path));
            assertThat(page.body()).contains(text);
            assertThat(page.statusCode()).isEqualTo(200);
        });
    }

    static Sent.Created order() {
        return new Sent.Created(UUID.randomUUID().toString(), "order-" + UUID.randomUUID(), 500, Shop.CURRENCY);
    }

    Sent.Created write(Sent.Created order) {
        insert(order, "'Order'");
        committed.add(order);
        return order;
    }

    void insert(Sent.Created order, String aggregateType) {
        insert(order, aggregateType, "{\"order_id\": \"" + order.orderId() + "\", \"total\": 500}");
    }

    void insert(Sent.Created order, String aggregateType, String payload) {
        sandbox.sql.execute(
                "INSERT INTO outbox_events (id, aggregate_type, aggregate_id, event_type, payload)" + " VALUES (?, "
                        + aggregateType + ", 'one-key', 'OrderCreated', ?)",
                order.eventId(),
                payload);
    }
}
