package dev.payonce.sandbox.ops;

import static dev.payonce.sandbox.ops.OpsRig.eventually;
import static dev.payonce.sandbox.ops.OpsRig.payment;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.Knob;
import dev.payonce.sandbox.process.ChildProcess;
import dev.payonce.sandbox.process.Folders;
import dev.payonce.sandbox.process.Jvm;
import dev.payonce.sandbox.service.ServiceProcess;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Two instances with a token. The last test kills one. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ApiIT {
    private static final int ORDERS = 20;

    @TempDir
    static Path folder;

    private static OpsRig rig;
    private static ServiceProcess first;
    private static ServiceProcess second;

    @BeforeAll
    static void startTwoInstances() {
        rig = new OpsRig(folder, Map.of("API_TOKEN", OpsRig.TOKEN));
        first = rig.launch();
        second = rig.launch();
        eventually()
                .ignoreExceptions()
                .until(() -> all(rig.json(first.api("/overview")).getJsonArray("instances"), "partitions")
                        .equals(List.of(2, 2)));
        rig.feed.place(ORDERS);
        IntStream.rangeClosed(1, ORDERS).forEach(order -> rig.awaitStatus(first, "" + order, "completed"));
    }

    @AfterEach
    void mendTheBank() {
        rig.bank.behave(Behaviour.NORMAL);
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @Test
    @Order(1)
    void reconcileFindsNothingInTheBanksStatementAndEveryEditOfIt() throws Exception {
        List<String> lines = new ArrayList<>(
                rig.get(rig.bank.url().resolve("/statement.csv")).body().lines().toList());
        assertThat(reconcile(lines, 0)).contains("Differences: 0. Matched: " + ORDERS);

        lines.remove(1);
        lines.add(lines.get(1));
        lines.set(2, lines.get(2).replace(",VND", "0,VND"));
        lines.add("ch_x,charge,po1:shop:stranger,stranger,,5,VND,succeeded,2027-01-01T00:00:00Z");
        assertThat(reconcile(lines, 2))
                .contains("missing_at_bank", "doubled", "amount_differs", "missing_in_ledger", "Differences: 4.");
    }

    @Test
    void eachInstanceAnswersForEveryOrder() throws Exception {
        for (int order = 1; order <= ORDERS; order++) {
            JsonObject payment = rig.json(payment(second, "" + order));
            assertThat(payment).isEqualTo(rig.json(payment(first, "" + order)));
            assertThat(payment.getLong("amount")).isEqualTo(10_000 + order);
            assertThat(payment.getString("charge_id")).isNotEmpty();
            assertThat(all(payment.getJsonArray("history"), "event"))
                    .startsWith("ordered")
                    .endsWith("completed");
            assertThat(rig.get(payment(second, "never-" + order)).statusCode()).isEqualTo(404);
        }
    }

    @Test
    void anyOrderIdCanBeLookedUp() throws Exception {
        var ids = List.of(
                "2027/01/7", "a//b/", "\"O'Neil\"", "Đơn hàng số 1", "50% + tax?#;x=1", "a\\b", "%2F", "a/../b", "<b>");
        ids.forEach(id -> rig.order(id, 5));
        rig.order("..", 5);
        for (ServiceProcess instance : List.of(first, second)) {
            for (String id : ids) {
                assertThat(rig.awaitStatus(instance, id, "completed").getString("order_id"))
                        .isEqualTo(id);
            }
            eventually()
                    .until(() -> rig.get(instance.api("/payment?order_id=..")).statusCode() == 200);
        }
    }

    @Test
    void nothingIsAnsweredWithoutTheToken() throws Exception {
        for (String path : List.of(
                "/payments/1",
                "/payment?order_id=1",
                "/open-payments",
                "/overview",
                "/dead-letters",
                "/internal/instance",
                "/console/../payments/1")) {
            assertThat(first.get(first.api(path)).statusCode()).as(path).isEqualTo(401);
        }
        for (String path : List.of("/threads", "/metrics", "/tasks/gc")) {
            assertThat(first.get(first.admin(path)).statusCode()).as(path).isEqualTo(401);
        }
        for (URI open : List.of(
                first.api("/"), first.api("/openapi.yaml"), first.admin("/healthcheck"), first.admin("/prometheus"))) {
            assertThat(first.get(open).statusCode()).as("%s", open).isEqualTo(200);
        }
    }

    @Test
    void stuckPaymentsArePagedAcrossInstancesAndAnOperatorCanActOnThem() throws Exception {
        rig.bank.behave(Behaviour.NORMAL.with(Knob.PENDING, 1).with(Knob.PENDING_MS, 600_000));
        List<String> stuck = IntStream.range(0, 11).mapToObj(n -> "stuck-" + n).toList();
        stuck.forEach(id -> rig.order(id, 7));
        eventually().untilAsserted(() -> assertThat(stuckInPagesOfThree()).containsExactlyInAnyOrderElementsOf(stuck));

        assertThat(operate("stuck-0", "ask_again", "")).isEqualTo(202);
        assertThat(operate("stuck-0", "retry_refund", "")).isEqualTo(409);
        assertThat(operate("stuck-0", "confirm_succeeded", " ")).isEqualTo(422);
        assertThat(operate("nobody", "ask_again", "")).isEqualTo(404);
        assertThat(operate("stuck-0", "confirm_declined", "by phone")).isEqualTo(409);
        assertThat(operate("stuck-0", "confirm_succeeded", "ch_by_phone")).isEqualTo(202);
        eventually()
                .untilAsserted(() -> assertThat(
                                all(rig.json(OpsRig.payment(first, "stuck-0")).getJsonArray("history"), "note"))
                        .contains("ask_again", "confirm_succeeded", "ch_by_phone: no such charge"));
    }

    @Test
    void aFailedRefundCanBeRetried() throws Exception {
        rig.order("undone", 9);
        rig.awaitStatus(first, "undone", "completed");
        rig.bank.set(Knob.REFUND_DECLINES, 1);
        rig.feed.cancel("undone");
        rig.awaitStatus(first, "undone", "refund_failed");
        rig.bank.set(Knob.REFUND_DECLINES, 0);
        assertThat(operate("undone", "retry_refund", "")).isEqualTo(202);
        rig.awaitStatus(first, "undone", "refunded");
    }

    @Test
    void deadLettersArePagedNewestFirstWithTheirCure() throws Exception {
        for (int i = 0; i < 5; i++) {
            rig.orderWithPayload("bad-" + i, JsonObject.of("total", -1));
        }
        JsonObject cause = eventually()
                .ignoreExceptions()
                .until(
                        () -> rig.json(second.api("/dead-letters/causes"))
                                .getJsonArray("causes")
                                .getJsonObject(0),
                        found -> found.getInteger("count") == 5);
        assertThat(cause.getJsonObject("latest").getString("reason")).isEqualTo("bad_amount");

        List<Integer> offsets = new ArrayList<>();
        for (Long before = Long.MAX_VALUE; before != null; ) {
            JsonObject page = rig.json(second.api("/dead-letters?limit=2&before=" + before));
            offsets.addAll(all(page.getJsonArray("dead_letters"), "offset"));
            before = page.getLong("next");
        }
        assertThat(offsets).hasSize(5).doesNotHaveDuplicates().isSortedAccordingTo(Comparator.reverseOrder());
        URI replays = second.api("/dead-letters/replays");
        assertThat(rig.post(replays, JsonObject.of("reason", "bad_amount")).body())
                .isEqualTo("{\"replayed\":5}");
        assertThat(rig.post(replays, JsonObject.of("offset", 9999)).statusCode())
                .isEqualTo(404);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void anOwnerThatIsGoneIsUnavailableUntilTheOtherTakesOver() throws Exception {
        String theirs = "1";
        for (int order = 2;
                rig.get(second.api("/internal/payment?order_id=" + theirs)).statusCode() != 200;
                order++) {
            assertThat(order).isLessThanOrEqualTo(ORDERS);
            theirs = "" + order;
        }
        URI lookUp = payment(first, theirs);
        second.close();
        List<Integer> statuses = new ArrayList<>();
        eventually().until(() -> statuses.add(rig.get(lookUp).statusCode()) && statuses.contains(200));
        assertThat(statuses).isSubsetOf(503, 200);
    }

    private static List<String> stuckInPagesOfThree() throws Exception {
        List<String> ids = new ArrayList<>();
        for (String after = ""; after != null; ) {
            JsonObject page = rig.json(second.api("/open-payments?stuck=true&limit=3&after=" + after));
            ids.addAll(all(page.getJsonArray("payments"), "order_id"));
            after = page.getString("next");
        }
        return ids;
    }

    private static int operate(String orderId, String action, String note) throws Exception {
        return rig.post(second.api("/operations"), JsonObject.of("order_id", orderId, "action", action, "note", note))
                .statusCode();
    }

    private static String reconcile(List<String> statement, int expectedExit) throws IOException {
        Path file = Files.write(folder.resolve("statement.csv"), statement);
        ProcessBuilder command = Jvm.LIGHT.running(
                Folders.project().resolve("payment-app/target/payment-app.jar"),
                "reconcile",
                Folders.project().resolve("config.yml").toString(),
                file.toString());
        command.environment().putAll(rig.environment);
        ChildProcess process = ChildProcess.start(command, folder.resolve("reconcile-" + expectedExit + ".log"));
        assertThat(process.awaitExit()).as(process::log).isEqualTo(expectedExit);
        return process.log();
    }

    @SuppressWarnings("unchecked")
    private static <T> List<T> all(JsonArray objects, String field) {
        return objects.stream()
                .map(object -> (T) ((JsonObject) object).getValue(field))
                .toList();
    }
}
