package dev.payonce.search;

import static dev.payonce.search.SearchApi.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Sent;
import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.MockBank;
import dev.payonce.sandbox.evidence.OrderFeed;
import dev.payonce.sandbox.kafka.TopicReader;
import dev.payonce.sandbox.kafka.Topics;
import dev.payonce.sandbox.registry.MockRegistry;
import dev.payonce.sandbox.service.ServiceProcess;
import dev.payonce.search.join.Formats;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** With the real payment service, which writes Avro. */
@ExtendWith(SharedStack.class)
class PaymentsSystemIT {
    private static SearchStack stack;

    @AutoClose
    private static ServiceProcess payments;

    @AutoClose
    private static OrderFeed feed;

    @AutoClose
    private static MockBank bank;

    @AutoClose
    private static MockRegistry registry;

    @BeforeAll
    static void start(SearchStack shared, @TempDir Path home) {
        stack = shared;
        var kafka = stack.kafka.bootstrapServers();
        try (var topics = new Topics(kafka)) {
            topics.create("outbox.event.Order", 1);
        }
        bank = MockBank.start(Behaviour.NORMAL);
        registry = MockRegistry.start();
        feed = new OrderFeed(kafka, "outbox.event.Order");
        payments = new ServiceProcess(
                home,
                Map.of(
                        "KAFKA_BOOTSTRAP_SERVERS",
                        kafka,
                        "BANK_URL",
                        bank.url().toString(),
                        "SCHEMA_REGISTRY_URL",
                        registry.url().toString(),
                        "AMOUNT_UNIT",
                        "major",
                        "DEFAULT_CURRENCY",
                        "VND",
                        "CHARGE_FROM",
                        "beginning",
                        "BANK_NAMESPACE",
                        "shop"));
        payments.start();
    }

    @Test
    void ordersShowTheirPaymentAndAreFilteredByIt() throws Exception {
        for (int order : new int[] {401, 402, 403}) {
            stack.place(order, "Filtered");
        }
        pay(401);
        pay(402);
        // A cancellation that overtook its order would leave nothing to refund.
        awaitFinding("q=filtered&status=completed", 401, 402);
        feed.cancel("402");

        awaitFinding("q=filtered&status=completed", 401);
        awaitFinding("q=filtered&status=refunded", 402);
        awaitFinding("q=filtered&status=pending&status=refunded", 402, 403);
        var charge = bank.books().stream()
                .filter(line -> line.orderId().equals("401"))
                .findFirst()
                .orElseThrow();
        assertThat(stack.api.page("q=" + charge.id()).at("/orders/0/payment"))
                .isEqualTo(Formats.JSON.valueToTree(Map.of(
                        "status", "completed", "amount_minor", 500_000, "currency", "VND", "charge_id", charge.id())));
    }

    @Test
    void aSearchOutageLosesNothingAndDelaysNoPayment() throws Exception {
        stack.place(411, "Doomed");
        stack.api.awaitFinding("doomed", 411);

        stack.openSearch.kill();
        try (var saga = new TopicReader(stack.kafka.bootstrapServers(), "saga.payment")) {
            stack.sql.execute("DELETE FROM orders WHERE id = 411");
            stack.place(412, "Patient");
            pay(412);
            eventually()
                    .until(() -> saga.catchUp().stream()
                            .anyMatch(outcome -> outcome.key().equals("412")));
            eventually().until(() -> !stack.service.isHealthy());
            assertThat(stack.service.get(stack.service.admin("/healthcheck")).body())
                    .contains("does not answer");
            assertThat(stack.api.get("q=patient", SearchApi.TOKEN).statusCode()).isEqualTo(503);
            assertThat(payments.isHealthy()).isTrue();
        } finally {
            stack.openSearch.launch();
        }

        awaitFinding("q=patient&status=completed", 412);
        stack.api.awaitFinding("doomed");
        eventually().until(stack.service::isHealthy);
    }

    private static void pay(int order) {
        feed.publish(new Sent.Created("created-" + order, Integer.toString(order), 500_000, "VND"));
    }

    private static void awaitFinding(String query, Integer... orders) {
        eventually()
                .untilAsserted(
                        () -> assertThat(SearchApi.ids(stack.api.page(query))).containsExactlyInAnyOrder(orders));
    }
}
