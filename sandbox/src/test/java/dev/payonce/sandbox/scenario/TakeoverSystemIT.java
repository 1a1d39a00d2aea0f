package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.scenario.Stage.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Booked;
import dev.payonce.promises.Evidence;
import dev.payonce.promises.Heard;
import dev.payonce.promises.Sent;
import dev.payonce.sandbox.evidence.OrderFeed;
import dev.payonce.sandbox.process.ChildProcess;
import dev.payonce.sandbox.service.ServiceProcess;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("systems")
@ExtendWith(Stages.class)
class TakeoverSystemIT {
    private static final String HEADER = "\uFEFFOrder ID;Amount (minor);Currency;Charge ID\r\n";

    private final List<Heard> toldByTheOldSystem = new ArrayList<>();

    @Test
    void importedOrdersAreNotChargedAgainAndAreRefundedHere(Stage stage) throws Exception {
        List<Sent.Created> old = Stream.generate(stage.shop::next).limit(6).toList();
        List<String> rows = new ArrayList<>();
        for (Sent.Created order : old) {
            rows.add(chargeInTheOldSystem(stage, order));
        }
        // Retention has removed the records of the other three.
        old.subList(0, 3).forEach(stage.shop::publish);
        stage.environment.put("CHARGE_FROM", afterAllSent(stage).toString());
        assertThat(stage.run(Release.TODAY, "import", file(stage, rows.subList(2, 3))))
                .contains("had never started", "Waiting for the service: 1.");
        ServiceProcess service = stage.instance().start();
        awaitExternal(service, 2);
        stage.shop.cancel("1");
        await("the dead letter").until(() -> stage.witness.now().deadLetters().size() == 1);
        stage.shop.cancel("4");
        await("the cancellation to wait")
                .until(() -> service.get(service.api("/payments/4")).body().contains("\"waiting\""));

        String mistyped = file(stage, List.of(rows.get(0), rows.get(4).replace("ch_5", "ch_6"), "7;5;VND;ch_99"));
        try (ChildProcess refused = stage.launch(Release.TODAY, "import", mistyped)) {
            assertThat(refused.awaitExit()).isOne();
            assertThat(refused.log())
                    .contains("Line 3, order 5: the charge ch_6 is for", "Line 4, order 7: the bank does not have");
        }
        String charges = file(stage, rows);
        assertThat(stage.run(Release.TODAY, "import", charges))
                .contains(
                        "checked with the bank: 5.",
                        "Written to the ledger's log: 5.",
                        "In the ledger: 6.",
                        "is a dead letter: 1.");
        assertThat(stage.run(Release.TODAY, "import", charges)).contains("In the ledger: 6.", "Nothing was changed.");

        for (Sent.Created order : old) {
            stage.shop.publish(new Sent.Created(
                    "again-" + order.orderId(), order.orderId(), order.amountMinor(), order.currency()));
        }
        stage.shop.cancel("2");
        stage.shop.cancel("5");
        stage.shop.place(1);
        stage.run(Release.TODAY, "dead-letters", "replay", "--reason", "external_order");
        await("the refunds and the new order")
                .until(() -> stage.witness.now().heard().size() >= 5);
        String reconciled = stage.reconcile(Release.TODAY);

        // The checkers judge the two systems as one.
        Evidence ours = stage.witness.now();
        List<Sent> sent = Stream.concat(old.stream(), ours.sent().stream()).toList();
        List<Heard> heard = Stream.concat(toldByTheOldSystem.stream(), ours.heard().stream())
                .toList();
        assertThat(new Evidence(sent, ours.books(), heard, ours.deadLetters()).brokenOnceSettled())
                .isEmpty();
        assertThat(ours.books())
                .filteredOn(line -> line.kind() == Booked.Kind.REFUND)
                .extracting(Booked::chargeId)
                .containsExactlyInAnyOrder("ch_1", "ch_2", "ch_4", "ch_5");
        assertThat(ours.deadLetters()).hasSize(1);
        assertThat(reconciled).contains("Differences: 0. Matched: 11.");
        awaitExternal(service, 0);
    }

    @Test
    void ordersSetAsideByAChargeFromAheadAreCountedListedAndReleasedByPeriod(Stage stage) throws Exception {
        stage.shop.publish(new Sent.Created("e-old", "old\nforged", 7, OrderFeed.CURRENCY));
        String since = afterAllSent(stage).toString();
        stage.shop.place(3);
        String until = afterAllSent(stage).toString();
        stage.shop.place(2);
        stage.environment.put(
                "CHARGE_FROM", Instant.now().plus(Duration.ofDays(1)).toString());
        ServiceProcess service = stage.instance().start();
        awaitExternal(service, 6);
        assertThat(service.get(service.admin("/healthcheck")).body()).contains("CHARGE_FROM lies ahead");

        assertThat(stage.run(Release.TODAY, "external", "list"))
                .contains("7 VND  old<U+000A>forged", "before_charge_from", "External orders: 6.");
        assertThat(stage.run(Release.TODAY, "external", "release", "--since", since))
                .contains("To be charged: 5, for 50015 VND.", "Nothing was changed.");
        assertThat(stage.run(Release.TODAY, "external", "release", "--since", since, "--until", until, "--charge"))
                .contains("To be charged: 3, for 30006 VND.");
        await("the released orders").until(() -> stage.witness.now().heard().size() == 3);
        awaitExternal(service, 3);

        service.process().terminate();
        service.start();
        awaitExternal(service, 3);
        assertThat(service.get(service.api("/overview")).body()).contains("\"external\":3");
        Evidence evidence = stage.witness.now();
        assertThat(evidence.brokenSoFar()).isEmpty();
        assertThat(evidence.books()).extracting(Booked::orderId).containsExactlyInAnyOrder("1", "2", "3");
    }

    /** Gives the charge's row in the export. */
    private String chargeInTheOldSystem(Stage stage, Sent.Created order) throws Exception {
        JsonObject charge = JsonObject.of("reference", "legacy-" + order.orderId(), "order_id", order.orderId())
                .put("amount", order.amountMinor())
                .put("currency", order.currency());
        HttpRequest request = HttpRequest.newBuilder(stage.bank().url().resolve("/v1/charges"))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Idempotency-Key", order.eventId())
                .POST(HttpRequest.BodyPublishers.ofString(charge.encode()))
                .build();
        String answer = HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body();
        String id = new JsonObject(answer).getString("id");
        toldByTheOldSystem.add(new Heard(
                Heard.Type.COMPLETED,
                "old-" + id,
                order.eventId(),
                order.orderId(),
                order.amountMinor(),
                order.currency(),
                id,
                null));
        return String.join(";", order.orderId(), Long.toString(order.amountMinor()), order.currency(), id);
    }

    private static String file(Stage stage, List<String> rows) throws IOException {
        Files.createDirectories(stage.folder);
        return Files.writeString(stage.folder.resolve("charges.csv"), HEADER + String.join("\r\n", rows))
                .toString();
    }

    /** An instant that parts the records sent so far from those to come. */
    private static Instant afterAllSent(Stage stage) {
        stage.shop.flush();
        Instant next = Instant.ofEpochMilli(System.currentTimeMillis() + 1);
        await("the clock").until(() -> Instant.now().isAfter(next));
        return next;
    }

    private static void awaitExternal(ServiceProcess service, int count) {
        await(count + " external orders")
                .atMost(Duration.ofMinutes(1))
                .until(() -> service.get(service.admin("/prometheus"))
                        .body()
                        .contains("payonce_external_orders " + count + ".0"));
    }
}
