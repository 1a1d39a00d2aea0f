package dev.payonce.sandbox.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.payonce.promises.Sent;
import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.Knob;
import dev.payonce.sandbox.bank.MockBank;
import dev.payonce.sandbox.evidence.OrderFeed;
import dev.payonce.sandbox.kafka.EmbeddedBroker;
import dev.payonce.sandbox.kafka.Topics;
import dev.payonce.sandbox.service.ServiceProcess;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.awaitility.core.ConditionFactory;

/** A broker, a bank and instances of the real jar. */
final class OpsRig implements AutoCloseable {
    static final String TOKEN = "s3cret-token";
    private static final String ORDERS = "outbox.event.Order";

    final MockBank bank = MockBank.start(Behaviour.NORMAL.with(Knob.LATENCY_MS, 5));
    final OrderFeed feed;
    final Map<String, String> environment = new HashMap<>();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<ServiceProcess> instances = new ArrayList<>();
    private final EmbeddedBroker broker;
    private final Path folder;
    private boolean brokerStopped;

    OpsRig(Path folder, Map<String, String> settings) {
        this.folder = folder;
        broker = EmbeddedBroker.start(folder.resolve("broker"));
        try (var topics = new Topics(broker.bootstrapServers())) {
            topics.create(ORDERS, 2);
        }
        feed = new OrderFeed(broker.bootstrapServers(), ORDERS);
        environment.putAll(Map.of(
                "KAFKA_BOOTSTRAP_SERVERS", broker.bootstrapServers(),
                "BANK_URL", bank.url().toString(),
                "BANK_NAMESPACE", "shop",
                "BANK_TIMEOUT", "3s",
                "AMOUNT_UNIT", "major",
                "DEFAULT_CURRENCY", OrderFeed.CURRENCY,
                "CHARGE_FROM", "beginning",
                "SAGA_FORMAT", "json",
                "INTERNAL_PARTITIONS", "4",
                "STUCK_AFTER", "1s"));
        environment.putAll(settings);
    }

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofSeconds(90)).pollInSameThread();
    }

    /** Does not wait for it. */
    ServiceProcess launch() {
        var instance = new ServiceProcess(folder.resolve("instance-" + instances.size()), environment);
        instances.add(instance);
        instance.launch();
        return instance;
    }

    void order(String orderId, long total) {
        feed.publish(new Sent.Created(UUID.randomUUID().toString(), orderId, total, OrderFeed.CURRENCY));
        feed.flush();
    }

    void orderWithPayload(String orderId, JsonObject payload) throws InterruptedException, ExecutionException {
        event("OrderCreated", orderId, payload);
    }

    void event(String type, String orderId, JsonObject payload) throws InterruptedException, ExecutionException {
        Map<String, Object> settings = Map.of("bootstrap.servers", broker.bootstrapServers());
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            var record = new ProducerRecord<>(ORDERS, orderId, payload.encode());
            record.headers()
                    .add("id", UUID.randomUUID().toString().getBytes(UTF_8))
                    .add("eventType", type.getBytes(UTF_8));
            producer.send(record).get();
        }
    }

    HttpResponse<String> get(URI uri) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(uri).header("Authorization", "Bearer " + TOKEN));
    }

    JsonObject json(URI uri) throws IOException, InterruptedException {
        return new JsonObject(get(uri).body());
    }

    HttpResponse<String> post(URI uri, JsonObject body) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(uri)
                .header("Authorization", "Bearer " + TOKEN)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body.encode())));
    }

    HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return http.send(request.timeout(Duration.ofSeconds(30)).build(), HttpResponse.BodyHandlers.ofString());
    }

    static URI payment(ServiceProcess instance, String orderId) {
        return instance.api("/payments/" + URLEncoder.encode(orderId, UTF_8).replace("+", "%20"));
    }

    JsonObject awaitStatus(ServiceProcess instance, String orderId, String status) {
        return eventually()
                .until(() -> json(payment(instance, orderId)), payment -> status.equals(payment.getString("status")));
    }

    void stopBroker() {
        brokerStopped = true;
        broker.close();
    }

    /** Fails if a stream thread has died, unless the stopped broker explains it. */
    @Override
    public void close() {
        instances.forEach(ServiceProcess::close);
        feed.close();
        bank.close();
        broker.close();
        assertThat(instances)
                .flatMap(ServiceProcess::deadThreads)
                .filteredOn(death -> !(brokerStopped && death.isCutOffFromKafka()))
                .as("dead stream threads")
                .isEmpty();
    }
}
