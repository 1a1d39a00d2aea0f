package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.scenario.Stage.await;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Booked;
import dev.payonce.promises.Evidence;
import dev.payonce.promises.Heard;
import dev.payonce.promises.Sent;
import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.Knob;
import dev.payonce.sandbox.evidence.OrderFeed;
import dev.payonce.sandbox.kafka.TopicReader;
import dev.payonce.sandbox.service.ServiceProcess;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A released jar is killed with orders at every point of their way, and today's jar takes over. */
@Tag("systems")
@ExtendWith(Stages.class)
class UpgradeSystemIT {

    private static final int ORDERS_OF_A_KIND = 8;
    private static final String NOT_IN_THE_LEDGER = "404";

    /** Executes each call, and answers long after {@code BANK_TIMEOUT}. */
    private static final Behaviour SILENT = Behaviour.NORMAL.with(Knob.STALL, 1).with(Knob.STALL_MS, 10_000);

    /** Where the kill finds an order, and all that the saga must have heard of it in the end. */
    private enum Kind {
        DEAD_LETTER(Heard.Type.COMPLETED),
        PAID(Heard.Type.COMPLETED),
        PAID_AND_CANCELLED_LATER(Heard.Type.COMPLETED, Heard.Type.REFUNDED),
        DECLINED(Heard.Type.FAILED),
        REFUNDED(Heard.Type.COMPLETED, Heard.Type.REFUNDED),
        CHARGE_UNANSWERED(Heard.Type.COMPLETED),
        CHARGE_NOT_MADE(Heard.Type.COMPLETED),
        REFUND_UNANSWERED(Heard.Type.COMPLETED, Heard.Type.REFUNDED),
        REFUND_NOT_MADE(Heard.Type.COMPLETED, Heard.Type.REFUNDED),
        UNREAD_BY_THE_LEDGER(Heard.Type.COMPLETED),
        UNREAD_BY_DEDUPLICATION(Heard.Type.COMPLETED),
        UNREAD(Heard.Type.COMPLETED);

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<Heard.Type> outcomes;

        Kind(Heard.Type... outcomes) {
            this.outcomes = List.of(outcomes);
        }

        List<String> orderIds() {
            return IntStream.range(0, ORDERS_OF_A_KIND)
                    .mapToObj(number -> name() + "-" + number)
                    .toList();
        }
    }

    private Stage stage;
    private ServiceProcess service;

    static Stream<Arguments> upgrades() throws IOException {
        return Release.earlier().stream()
                .flatMap(commit -> Stream.of(Arguments.of(commit, true), Arguments.of(commit, false)));
    }

    @BeforeEach
    void setTheStage(Stage given) {
        stage = given;
        service = stage.instance().set("BANK_TIMEOUT", "2s");
    }

    @ParameterizedTest(name = "from {0}, state folder kept: {1}")
    @MethodSource("upgrades")
    void todaysJarCarriesThroughWhatAKilledReleaseLeft(String commit, boolean stateKept) throws IOException {
        Release old = Release.of(commit);
        service.from(old.jar(), old.config());
        leaveDeadLetters();
        service.start();
        closePayments();
        leavePaymentsOpen();
        killWithOrdersUnread();
        // One replay waits in the old release's bytes. Today's command asks for the rest.
        assertThat(stage.run(old, "dead-letters", "replay", "--offset", "0")).contains("replay 1 of 1");

        if (!stateKept) {
            service.wipe();
        }
        stage.bank().behave(Behaviour.NORMAL);
        service.from(Release.TODAY.jar(), Release.TODAY.config()).start();

        await("every open and unread order, and the replayed one")
                .until(() -> booked(Booked.Kind.CHARGE, Kind.DEAD_LETTER) == 1
                        && stage.witness.now().heard().size() == outcomesWithoutFurtherInput());
        stage.run(Release.TODAY, "dead-letters", "replay");
        stage.shop.sent().forEach(stage.shop::publish);
        cancel(Kind.PAID_AND_CANCELLED_LATER);
        awaitStatus(Kind.DEAD_LETTER, "completed");

        Evidence evidence = stage.settleWithDeadLetters(ORDERS_OF_A_KIND);
        for (Kind kind : Kind.values()) {
            for (String orderId : kind.orderIds()) {
                assertThat(evidence.heard())
                        .filteredOn(outcome -> outcome.orderId().equals(orderId))
                        .extracting(Heard::type)
                        .as(orderId)
                        .isEqualTo(kind.outcomes);
            }
        }
        assertThat(stage.reconcile(Release.TODAY)).contains("Differences: 0.", "Still open: 0.");
    }

    private void leaveDeadLetters() {
        service.set("AMOUNT_FIELD", "/wrong").start();
        place(Kind.DEAD_LETTER);
        await("the dead letters").until(() -> stage.witness.now().deadLetters().size() == ORDERS_OF_A_KIND);
        service.set("AMOUNT_FIELD", "/total").process().terminate();
    }

    private void closePayments() {
        for (Kind kind : List.of(
                Kind.PAID,
                Kind.PAID_AND_CANCELLED_LATER,
                Kind.REFUNDED,
                Kind.REFUND_UNANSWERED,
                Kind.REFUND_NOT_MADE)) {
            place(kind);
            awaitStatus(kind, "completed");
        }
        cancel(Kind.REFUNDED);
        awaitStatus(Kind.REFUNDED, "refunded");
        stage.bank().set(Knob.DECLINES, 1);
        place(Kind.DECLINED);
        awaitStatus(Kind.DECLINED, "failed");
    }

    private void leavePaymentsOpen() {
        stage.bank().behave(SILENT);
        place(Kind.CHARGE_UNANSWERED);
        cancel(Kind.REFUND_UNANSWERED);
        await("the bank to move the money")
                .until(() -> booked(Booked.Kind.CHARGE, Kind.CHARGE_UNANSWERED) == ORDERS_OF_A_KIND
                        && booked(Booked.Kind.REFUND, Kind.REFUND_UNANSWERED) == ORDERS_OF_A_KIND);
        stage.bank().set(Knob.OUTAGE_STATUS, 503);
        place(Kind.CHARGE_NOT_MADE);
        cancel(Kind.REFUND_NOT_MADE);
        awaitOpenPayments();
    }

    private void awaitOpenPayments() {
        awaitStatus(Kind.CHARGE_UNANSWERED, "charging", "unknown");
        awaitStatus(Kind.CHARGE_NOT_MADE, "charging", "unknown");
        awaitStatus(Kind.REFUND_UNANSWERED, "refunding");
        awaitStatus(Kind.REFUND_NOT_MADE, "refunding");
        assertThat(booked(Booked.Kind.CHARGE, Kind.CHARGE_NOT_MADE)).isZero();
        assertThat(booked(Booked.Kind.REFUND, Kind.REFUND_NOT_MADE)).isZero();
    }

    @SuppressWarnings("try") // The holds work by being open.
    private void killWithOrdersUnread() {
        String orders = stage.environment.get("ORDERS_TOPIC");
        String byEventId = stage.repartitionTopic("by-event-id");
        String byOrderId = stage.repartitionTopic("by-order-id");
        try (var ledgerHeld = new HeldTopic(stage.bootstrapServers, byOrderId)) {
            place(Kind.UNREAD_BY_THE_LEDGER);
            awaitRead(Kind.UNREAD_BY_THE_LEDGER, orders, byEventId);
            try (var deduplicationHeld = new HeldTopic(stage.bootstrapServers, byEventId)) {
                place(Kind.UNREAD_BY_DEDUPLICATION);
                awaitRead(Kind.UNREAD_BY_DEDUPLICATION, orders);
                awaitStatus(Kind.UNREAD_BY_THE_LEDGER, NOT_IN_THE_LEDGER);
                awaitStatus(Kind.UNREAD_BY_DEDUPLICATION, NOT_IN_THE_LEDGER);
                awaitOpenPayments();

                service.process().pause();
                place(Kind.UNREAD);
                service.process().kill();
            }
        }
        // Committed readers get this far only once the broker has aborted what the kill left open.
        Map.of(Kind.UNREAD, orders, Kind.UNREAD_BY_DEDUPLICATION, byEventId, Kind.UNREAD_BY_THE_LEDGER, byOrderId)
                .forEach((kind, topic) -> await(kind + " to lie in " + topic)
                        .untilAsserted(() -> assertThat(unread(topic)).contains(kind.orderIds())));
    }

    /** Waits until the service has committed its reading of these orders from each topic in turn. */
    private void awaitRead(Kind kind, String... topics) {
        for (String topic : topics) {
            await(kind + " to be read from " + topic)
                    .untilAsserted(() -> assertThat(unread(topic)).doesNotContain(kind.orderIds()));
        }
    }

    /** The committed values past the service's offsets, as one text: every format spells out the order's id. */
    private String unread(String topic) {
        Map<Integer, Long> next = stage.topics.committedOffsets(topic, stage.environment.get("APPLICATION_ID"));
        try (var reader = new TopicReader(stage.bootstrapServers, topic)) {
            return reader.catchUp().stream()
                    .filter(record -> record.offset() >= next.getOrDefault(record.partition(), 0L))
                    .map(record -> new String(record.value(), ISO_8859_1))
                    .collect(joining("\n"));
        }
    }

    /** All but the later refunds and the dead letters, of which one is replayed already. */
    private static int outcomesWithoutFurtherInput() {
        int all = Arrays.stream(Kind.values())
                .mapToInt(kind -> kind.outcomes.size())
                .sum();
        return (all - 2) * ORDERS_OF_A_KIND + 1;
    }

    private void place(Kind kind) {
        for (String orderId : kind.orderIds()) {
            long total = 10_000L + stage.shop.sent().size();
            stage.shop.publish(new Sent.Created(UUID.randomUUID().toString(), orderId, total, OrderFeed.CURRENCY));
        }
        stage.shop.flush();
    }

    private void cancel(Kind kind) {
        kind.orderIds().forEach(stage.shop::cancel);
        stage.shop.flush();
    }

    private long booked(Booked.Kind what, Kind kind) {
        return stage.bank().books().stream()
                .filter(line -> line.kind() == what && kind.orderIds().contains(line.orderId()))
                .count();
    }

    private void awaitStatus(Kind kind, String... allowed) {
        for (String orderId : kind.orderIds()) {
            await(orderId).untilAsserted(() -> {
                var answer = service.get(service.api("/payments/" + orderId));
                String status = answer.statusCode() == 200
                        ? new JsonObject(answer.body()).getString("status")
                        : Integer.toString(answer.statusCode());
                assertThat(status).isIn(List.of(allowed));
            });
        }
    }
}
