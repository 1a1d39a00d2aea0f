package dev.payonce.sandbox.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Booked;
import dev.payonce.promises.Heard;
import dev.payonce.promises.Sent;
import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.Knob;
import dev.payonce.sandbox.evidence.OrderFeed;
import dev.payonce.sandbox.service.ServiceProcess;
import io.vertx.core.json.JsonObject;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** An operator who mistypes, is misinformed, or changes a setting under open payments. */
@Tag("systems")
@ExtendWith(Stages.class)
class WrongOperatorSystemIT {
    private static final Release SERVICE = Release.TODAY;
    private static final String TOKEN = "operators-token";
    private static final Duration KEY_LIFETIME = Duration.ofSeconds(14);
    private static final Behaviour BANK = Behaviour.NORMAL.with(Knob.KEY_LIFETIME_MS, (double) KEY_LIFETIME.toMillis());

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private ServiceProcess service;

    @Test
    void aMistypedIdRefundsNobodyElsesChargeAndATrueOneCountsThoughLookUpsFail(Stage stage) throws Exception {
        start(stage, Duration.ofHours(1));
        place(stage, "1");
        awaitPayment("1", "completed");
        stage.bank()
                .behave(Behaviour.NORMAL
                        .with(Knob.BAD_GATEWAY, 1)
                        .with(Knob.SOUND_LOOKUPS, 1)
                        .with(Knob.PARTIAL_LOOKUPS, 1));
        place(stage, "2");
        awaitPayment("2", "no_answer");
        stage.shop.cancel("2");
        awaitPayment("2", "cancel_requested");

        assertThat(operate("2", "confirm_succeeded", "ch_1").statusCode()).isEqualTo(202);
        assertThat(awaitPayment("2", "bank_disagrees", "completed")).contains("ch_1: it has another reference");

        operate("2", "confirm_succeeded", "ch_2");
        awaitPayment("2", "bank_agrees");
        stage.bank().behave(Behaviour.NORMAL);
        assertThat(stage.settle().books())
                .filteredOn(line -> line.kind() == Booked.Kind.REFUND)
                .extracting(Booked::chargeId)
                .containsExactly("ch_2");
    }

    @Test
    void aRefundIsNotWrittenOffWhileLookUpsFail(Stage stage) throws Exception {
        start(stage, KEY_LIFETIME);
        place(stage, "1");
        awaitPayment("1", "completed");
        stage.bank().behave(BANK.with(Knob.ERROR_AFTER, 1));
        stage.shop.cancel("1");
        awaitPayment("1", "no_answer");
        Instant windowIsOver = Instant.now().plus(KEY_LIFETIME);

        assertThat(operate("1", "confirm_declined", "by phone").statusCode()).isEqualTo(202);
        Stage.await("the window to end").until(() -> Instant.now().isAfter(windowIsOver));
        long lookUps = stage.bank().calls().lookUps();
        Stage.await("two more look-ups, or a verdict")
                .until(() -> stage.bank().calls().lookUps() >= lookUps + 2
                        || stage.witness.now().heard().size() > 1);
        assertThat(operate("1", "retry_refund", "").statusCode()).isEqualTo(409);

        stage.bank().behave(BANK);
        assertThat(stage.settle().heard())
                .extracting(Heard::type)
                .containsExactly(Heard.Type.COMPLETED, Heard.Type.REFUNDED);
        awaitPayment("1", "bank_disagrees");
    }

    @Test
    void aPendingPaymentCannotBeWrittenOff(Stage stage) throws Exception {
        stage.bank().behave(BANK.with(Knob.PENDING, 1).with(Knob.PENDING_MS, 600_000));
        start(stage, KEY_LIFETIME);
        place(stage, "1");
        awaitPayment("1", "pending");

        HttpResponse<String> refusal = operate("1", "confirm_declined", "by phone");

        assertThat(refusal.statusCode()).isEqualTo(409);
        assertThat(refusal.body()).contains("The bank says that this is pending");
    }

    @Test
    void aLongerKeyLifetimeDoesNotReopenAWindowThatHasEnded(Stage stage) {
        stage.bank().behave(BANK.with(Knob.STALL, 1));
        start(stage, KEY_LIFETIME);
        place(stage, "1");
        Stage.await("the charge").until(() -> !stage.bank().books().isEmpty());
        service.process().kill();
        Instant forgotten = Instant.now().plus(KEY_LIFETIME);
        Stage.await("the bank to forget the key").until(() -> Instant.now().isAfter(forgotten));
        stage.bank().behave(BANK);

        service.set("BANK_KEY_LIFETIME", "1h").start();
        Stage.await("the outcome").until(() -> !stage.witness.now().heard().isEmpty());

        assertThat(stage.bank().books()).hasSize(1);
        stage.settle();
    }

    private void start(Stage stage, Duration keyLifetime) {
        service = stage.instance()
                .from(SERVICE.jar(), SERVICE.config())
                .set("API_TOKEN", TOKEN)
                .set("BANK_TIMEOUT", "2s")
                .set("BANK_KEY_LIFETIME", keyLifetime.toSeconds() + "s")
                .start();
    }

    /** All cost the same, so that only its reference tells one order's charge from another's. */
    private static void place(Stage stage, String orderId) {
        stage.shop.publish(new Sent.Created("create-" + orderId, orderId, 500, OrderFeed.CURRENCY));
        stage.shop.flush();
    }

    /** Gives the payment once its history has one of these events. */
    private String awaitPayment(String orderId, String... events) {
        return Stage.await("order " + orderId + " to show " + List.of(events))
                .pollInterval(Duration.ofMillis(100))
                .until(
                        () -> send(HttpRequest.newBuilder(service.api("/payments/" + orderId)))
                                .body(),
                        payment -> Stream.of(events).anyMatch(event -> payment.contains("\"event\":\"" + event + '"')));
    }

    private HttpResponse<String> operate(String orderId, String action, String note) throws Exception {
        String body = JsonObject.of("order_id", orderId, "action", action, "note", note)
                .encode();
        return send(HttpRequest.newBuilder(service.api("/operations"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return http.send(
                request.header("Authorization", "Bearer " + TOKEN).build(), HttpResponse.BodyHandlers.ofString());
    }
}
