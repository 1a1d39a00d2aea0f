package dev.payonce.sandbox.ops;

import static dev.payonce.sandbox.ops.OpsRig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.sandbox.bank.Knob;
import dev.payonce.sandbox.process.Folders;
import dev.payonce.sandbox.service.ServiceProcess;
import io.vertx.core.json.JsonObject;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One instance without a token. The last test stops the broker. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class HealthIT {
    @TempDir
    static Path folder;

    private static OpsRig rig;
    private static ServiceProcess service;

    @BeforeAll
    static void start() {
        rig = new OpsRig(folder, Map.of());
        service = rig.launch();
        eventually().ignoreExceptions().until(() -> probe("ready") == 200);
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @Test
    void withoutATokenOnlyLocalhostReadsAndNobodyChangesAnything() throws Exception {
        assertThat(service.get(service.api("/payments/none")).statusCode()).isEqualTo(404);
        assertThat(rig.send(HttpRequest.newBuilder(service.api("/payments/none"))
                                .header("X-Forwarded-For", "127.0.0.1"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(rig.post(service.api("/operations"), JsonObject.of("order_id", "1", "action", "release"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(rig.post(service.admin("/tasks/gc"), JsonObject.of()).statusCode())
                .isEqualTo(403);
    }

    @Test
    void wrongCredentialsAreReportedAndAreNoReasonToRestart() throws Exception {
        rig.bank.set(Knob.OUTAGE_STATUS, 401);
        rig.feed.place(30);
        eventually()
                .untilAsserted(() -> assertThat(metrics())
                        .contains(
                                "payonce_open_payments 30.0",
                                "payonce_breaker_state{state=\"open\"} 1.0",
                                "payonce_healthy{check=\"bank\"} 0.0"));
        eventually()
                .untilAsserted(() -> assertThat(
                                service.get(service.admin("/healthcheck")).body())
                        .contains("check BANK_TOKEN", "Payments that wait: 30"));
        assertThat(service.isHealthy()).isTrue();
        eventually().until(() -> service.process().log().contains("The breaker opened"));

        rig.bank.set(Knob.OUTAGE_STATUS, 0);
        eventually()
                .untilAsserted(() -> assertThat(metrics())
                        .contains(
                                "payonce_outcomes_total{type=\"PaymentCompleted\"} 30.0",
                                "payonce_open_payments 0.0",
                                "payonce_lag_records{stage=\"ledger\"} 0.0"));
        assertThat(service.process().log()).containsOnlyOnce("The breaker opened");
    }

    @Test
    void theAlertsAndTheDashboardUseOnlyMetricsThatExist() throws Exception {
        // A metric that is labelled by type has no series until a type is skipped.
        rig.event("OrderShipped", "1", JsonObject.of());
        eventually()
                .untilAsserted(
                        () -> assertThat(metrics()).contains("payonce_lag_records{", "payonce_skipped_types_total{"));
        for (String file :
                List.of("docker/prometheus/alerts.yml", "docker/grafana/payonce.json", "topology-docs/operations.md")) {
            List<String> used = Pattern.compile("payonce_[a-z_]+")
                    .matcher(Files.readString(Folders.project().resolve(file)))
                    .results()
                    .map(MatchResult::group)
                    .toList();
            assertThat(metrics()).as(file).contains(used);
        }
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void withoutTheBrokerItIsNotReadyButAlive() throws Exception {
        rig.stopBroker();
        eventually().until(() -> !service.isHealthy() && probe("ready") == 503);
        assertThat(service.get(service.admin("/healthcheck")).body()).contains("has not answered for");
        assertThat(probe("alive")).isEqualTo(200);
        assertThat(service.get(service.api("/payments/none")).statusCode()).isEqualTo(503);
    }

    private static int probe(String type) throws Exception {
        return service.get(service.api("/health-check?type=" + type)).statusCode();
    }

    private static String metrics() throws Exception {
        return service.get(service.admin("/prometheus")).body();
    }
}
