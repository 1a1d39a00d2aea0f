package dev.payonce.sandbox.bank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.payonce.sandbox.process.Ports;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
@ParameterizedClass
@EnumSource(names = {"HTTP_1_1", "HTTP_2"})
class MockBankTest {

    private static final int BROKEN = -1;

    @AutoClose
    private final MockBank bank = MockBank.start(
            new Listener(Ports.LOOPBACK, 0, "secret", null),
            Behaviour.NORMAL.with(Knob.LATENCY_MS, 0).with(Knob.STALL_MS, 20).with(Knob.LATE_MS, 20),
            0);

    private final Vertx vertx = Vertx.vertx();
    private final HttpVersion version;
    private HttpClientAgent http;

    MockBankTest(HttpVersion version) {
        this.version = version;
    }

    @BeforeEach
    void connect() {
        http = vertx.createHttpClient(
                new HttpClientOptions().setProtocolVersion(version).setHttp2ClearTextUpgrade(false));
    }

    @AfterEach
    void disconnect() {
        vertx.close().await();
    }

    @ParameterizedTest
    @CsvSource({
        "DECLINES, 402, 1", "REFUSALS, 400, 1", "PENDING, 202, 1", "THROTTLE, 429, 0", "UNAVAILABLE, 503, 0",
        "BAD_GATEWAY, 502, 1", "ERROR_BEFORE, 500, 0", "ERROR_AFTER, 500, 1", "DROP_BEFORE, -1, 0", "DROP_AFTER, -1, 1",
        "STALL, 200, 1", "LATE, -1, 1", "NONSENSE, 200, 1", "GATEWAY_REFUSALS, 400, 0", "DOUBLE_BOOKINGS, 200, 2"
    })
    void eachKnobGivesItsAnswerAndLeavesItsTrace(Knob knob, int status, int entries) {
        bank.set(knob, 1);

        assertThat(charge("k", "secret")
                        .map(HttpClientResponse::statusCode)
                        .otherwise(BROKEN)
                        .await())
                .isEqualTo(status);
        await().atMost(Duration.ofSeconds(30))
                .pollDelay(Duration.ZERO)
                .until(() -> bank.books().size() == entries);
        assertThat(bank.calls().open()).isZero();
    }

    @Test
    void aReplayAndAThrottleCarryTheirHeaders() {
        assertThat(charge("k", "secret").await().getHeader("Idempotent-Replayed"))
                .isNull();
        assertThat(charge("k", "secret").await().getHeader("Idempotent-Replayed"))
                .isEqualTo("true");

        bank.set(Knob.THROTTLE, 1);
        assertThat(charge("k", "secret").await().getHeader("Retry-After")).isEqualTo("1");
    }

    @Test
    void aChargeIsFetchedByItsId() {
        charge("k", "secret").await();

        assertThat(fetch("ch_1")).contains("\"reference\":\"r\"", "\"amount\":500", "succeeded");
        assertThat(fetch("ch_2")).isEqualTo("{\"error\":\"no_such_charge\"}");
    }

    @Test
    void aWrongTokenExecutesNothing() {
        assertThat(charge("k", "guess").await().statusCode()).isEqualTo(401);
        assertThat(bank.books()).isEmpty();
    }

    @Test
    void itIsControlledAndReadOverHttp() throws Exception {
        var remote = new RemoteBank(bank.url());
        List<Future<HttpClientResponse>> charges = IntStream.range(0, 1_500)
                .mapToObj(i -> charge("k" + i, "secret"))
                .toList();
        Future.all(charges).await();

        remote.behave(Behaviour.NORMAL.with(Knob.OUTAGE_STATUS, 503));

        assertThat(charge("late", "secret").await().statusCode()).isEqualTo(503);
        assertThat(remote.books()).hasSize(1_500).isEqualTo(bank.books());
        assertThat(remote.calls()).isEqualTo(bank.calls());
        assertThat(remote.calls().overHttp2()).isEqualTo(version == HttpVersion.HTTP_2 ? 1_501 : 0);
    }

    private String fetch(String id) {
        var options = new RequestOptions()
                .setAbsoluteURI(bank.url() + "/v1/charges/" + id)
                .putHeader("Authorization", "Bearer secret");
        return http.request(options)
                .compose(request -> request.send().compose(HttpClientResponse::body))
                .await()
                .toString();
    }

    private Future<HttpClientResponse> charge(String key, String token) {
        var options = new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setAbsoluteURI(bank.url() + "/v1/charges")
                .putHeader("Idempotency-Key", key)
                .putHeader("Authorization", "Bearer " + token);
        return http.request(options).compose(request -> request.send(TellerTest.ORDER));
    }
}
