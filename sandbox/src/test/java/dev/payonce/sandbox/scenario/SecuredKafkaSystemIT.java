package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.scenario.Stage.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.DeadLetter;
import dev.payonce.sandbox.bank.Knob;
import dev.payonce.sandbox.process.ChildProcess;
import dev.payonce.sandbox.process.Folders;
import dev.payonce.sandbox.process.Jvm;
import dev.payonce.sandbox.service.ServiceProcess;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/** The jar behind SASL_SSL, set up as configuration.md says. A client that missed a setting could not connect. */
@Tag("systems")
class SecuredKafkaSystemIT {

    private static final Path FOLDER = Folders.project().resolve("sandbox/target/secured-kafka");
    private static final int ORDERS = 20;
    private static final String API_TOKEN = "token-never-logged";

    /** Every secret here holds it, so that a piece of one shows too. */
    private static final String SECRET = "never-logged";

    private static final String PASSWORD = SECRET + " #: ${x}/" + SECRET;

    private static SecuredBroker broker;
    private static Release deployed;

    private final HttpClient http = HttpClient.newHttpClient();
    private Stage stage;
    private ServiceProcess service;

    @BeforeAll
    static void startTheBroker() throws Exception {
        Folders.delete(FOLDER);
        broker = SecuredBroker.start(FOLDER, "payonce", PASSWORD);
        String trust = "    ssl.truststore.location: " + broker.trustStore().file() + "\n"
                + "    ssl.truststore.password: ${TRUSTSTORE_PASSWORD}\n";
        String config = Files.readString(Release.TODAY.config());
        deployed = new Release(
                Release.TODAY.jar(),
                Files.writeString(
                        FOLDER.resolve("config.yml"),
                        config.replace("\n  properties:\n", "\n  properties:\n" + trust)));
    }

    @BeforeEach
    void setTheStage(TestInfo test) {
        String name = test.getTestMethod().orElseThrow().getName();
        stage = new Stage(name, FOLDER.resolve(name), broker.plain().bootstrapServers());
        stage.environment.putAll(Map.of(
                "KAFKA_BOOTSTRAP_SERVERS", broker.securedAddress(),
                "KAFKA_SECURITY_PROTOCOL", "SASL_SSL",
                "KAFKA_SASL_MECHANISM", SecuredBroker.MECHANISM.mechanismName(),
                "KAFKA_SASL_JAAS_CONFIG", login('"' + PASSWORD + '"'),
                "TRUSTSTORE_PASSWORD", broker.trustStore().password(),
                "API_TOKEN", API_TOKEN,
                "LOG_LEVEL", "DEBUG"));
        // At INFO, each of Kafka's clients lists its settings.
        service =
                stage.instance().from(deployed.jar(), deployed.config()).on(Jvm.LIGHT.with("-Ddw.logging.level=INFO"));
    }

    @AfterEach
    void noLogHoldsASecret() throws IOException {
        stage.close();
        try (Stream<Path> files = Files.walk(stage.folder)) {
            assertThat(files.filter(file -> file.toString().endsWith(".log")))
                    .isNotEmpty()
                    .allSatisfy(log -> assertThat(Files.readAllLines(log))
                            .filteredOn(line -> line.contains(SECRET))
                            .as("%s", log)
                            .isEmpty());
        }
    }

    @AfterAll
    static void stopTheBroker() {
        broker.close();
        Folders.delete(FOLDER.resolve("broker"));
    }

    @Test
    void everyClientOfTheServerAndTheCommandsLogsIn() throws Exception {
        String channel = stage.environment.get("APPLICATION_ID") + ".commands";
        service.set("EVENTUATE_CHANNEL", channel).set("AMOUNT_FIELD", "/wrong").start();
        stage.shop.place(ORDERS);
        await("the dead letters").until(() -> stage.witness.now().deadLetters().size() == ORDERS);
        assertThat(api("/dead-letters").getJsonArray("dead_letters")).hasSize(ORDERS);
        assertThat(stage.run(deployed, "inspect", "--last", "5")).contains("Records: 5, charge: 5.");
        assertThat(stage.run(deployed, "dead-letters", "list")).contains("bad_amount: " + ORDERS);

        service.process().terminate();
        stage.bank().set(Knob.OUTAGE_STATUS, 503);
        service.set("AMOUNT_FIELD", "/total").start();
        assertThat(post("/dead-letters/replays", JsonObject.of("offset", 0))).isEqualTo(202);
        await("the order that the API replayed")
                .until(() -> api("/open-payments").encode().contains("order_id"));
        assertThat(stage.run(deployed, "dead-letters", "replay")).contains("replay " + ORDERS);
        await("an operator's action to be taken")
                .until(() -> post("/operations", JsonObject.of("order_id", "1", "action", "ask_again")) == 202);
        await("the action to be applied")
                .until(() -> api("/payments/1").encode().contains("\"note\":\"ask_again\""));

        service.process().terminate();
        service.wipe();
        stage.bank().set(Knob.OUTAGE_STATUS, 0);
        service.start();
        await("the restored payments").until(() -> stage.witness.now().heard().size() == ORDERS);
        assertThat(stage.settleWithDeadLetters(ORDERS).books()).hasSize(ORDERS);
        assertThat(stage.reconcile(deployed)).contains("Differences: 0. Matched: " + ORDERS);
        await("the watch on the cluster")
                .until(() -> service.get(service.admin("/prometheus")).body().contains("payonce_lag_records{"));

        stage.write(channel, "stray", commandWithNoReplyTopic());
        await("the broker's word that the reply topic does not exist")
                .untilAsserted(() -> assertThat(stage.witness.now().deadLetters())
                        .extracting(DeadLetter::reason)
                        .contains("unanswerable"));
        assertThat(service.process().log()).contains("sasl.jaas.config = [hidden]");
    }

    @Test
    void aWrongPasswordIsExplainedAndNotShown() throws Exception {
        String wrong = login("\"wrong-" + SECRET + "\"");
        stage.environment.put("KAFKA_SASL_JAAS_CONFIG", wrong);
        ChildProcess server = service.set("KAFKA_SASL_JAAS_CONFIG", wrong).launch();

        await("the server's complaint").until(() -> server.log().contains("Authentication failed"));
        assertThat(service.isHealthy()).isFalse();
        ChildProcess command = stage.launch(deployed, "dead-letters", "list");
        assertThat(command.awaitExit()).isOne();
        assertThat(command.log()).contains("Authentication failed");
    }

    /** Kafka's own complaint would quote the piece of the password at which it stumbled. */
    @Test
    void aPasswordWithoutItsQuotesIsRefusedAndNotShown() {
        String unquoted = login("open " + SECRET);
        stage.environment.put("KAFKA_SASL_JAAS_CONFIG", unquoted);
        ChildProcess server = service.set("KAFKA_SASL_JAAS_CONFIG", unquoted).launch();
        ChildProcess command = stage.launch(deployed, "dead-letters", "list");

        for (ChildProcess process : new ChildProcess[] {command, server}) {
            assertThat(process.awaitExit()).isOne();
            assertThat(process.log()).contains("KAFKA_SASL_JAAS_CONFIG");
        }
    }

    private static String login(String password) {
        return SecuredBroker.LOGIN_MODULE + " required username=\"payonce\" password=" + password + ";";
    }

    private static byte[] commandWithNoReplyTopic() {
        var headers = JsonObject.of("ID", "stray", "command_type", "ChargePaymentCommand")
                .put("command_reply_to", "no.such.topic");
        var payload = JsonObject.of("orderId", "stray", "total", 5);
        return JsonObject.of("payload", payload.encode(), "headers", headers)
                .encode()
                .getBytes(UTF_8);
    }

    private JsonObject api(String path) throws IOException, InterruptedException {
        return new JsonObject(send(HttpRequest.newBuilder(service.api(path))).body());
    }

    private int post(String path, JsonObject body) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(service.api(path))
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(body.encode())))
                .statusCode();
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return http.send(
                request.header("Authorization", "Bearer " + API_TOKEN).build(), HttpResponse.BodyHandlers.ofString());
    }
}
