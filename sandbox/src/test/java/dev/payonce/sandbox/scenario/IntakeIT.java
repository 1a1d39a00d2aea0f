package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.scenario.Stage.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Booked;
import dev.payonce.promises.DeadLetter;
import dev.payonce.promises.Heard;
import dev.payonce.promises.Sent;
import dev.payonce.sandbox.kafka.TopicReader;
import dev.payonce.sandbox.kafka.Topics;
import dev.payonce.sandbox.service.ServiceProcess;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Stages.class)
class IntakeIT {
    private static final int ORDERS = 200;

    @Test
    void ordersRefusedForAWrongSettingAreChargedOnceAfterItsCureAndTwoReplays(Stage stage) {
        ServiceProcess service = stage.instance().set("AMOUNT_FIELD", "/amount").start();
        stage.shop.place(ORDERS);
        await("the dead letters").until(() -> stage.witness.now().deadLetters().size() == ORDERS);
        service.process().terminate();

        assertThat(run(stage, "inspect", "--last", "5")).contains("Records: 5, charge: 5.");
        assertThat(run(stage, "dead-letters", "list")).contains("bad_amount: " + ORDERS, "AMOUNT_FIELD");
        assertThat(run(stage, "dead-letters", "replay", "--dry-run", "--offset", "0"))
                .contains("Would replay 1.");
        try (var references = new TopicReader(
                stage.environment.get("KAFKA_BOOTSTRAP_SERVERS"),
                stage.environment.get("APPLICATION_ID") + "-references-repartition")) {
            assertThat(references.catchUp()).isEmpty();
        }
        assertThat(run(stage, "dead-letters", "replay", "--reason", "bad_amount"))
                .contains("replay 200 of 200");
        service.set("AMOUNT_FIELD", "/total").start();
        await("the charges").until(() -> stage.witness.now().heard().size() == ORDERS);
        run(stage, "dead-letters", "replay");

        var evidence = stage.witness.onceSettled(Duration.ofMinutes(1));
        assertThat(evidence.brokenOnceSettled()).isEmpty();
        assertThat(evidence.books()).hasSize(ORDERS);
        assertThat(evidence.deadLetters()).hasSize(ORDERS);
    }

    @Test
    void parkedRecordsOutliveACrashAndKeepTheirSideOfChargeFrom(Stage stage) throws Exception {
        Instant cutOver = Instant.now().minusSeconds(60);
        int schema = stage.registry.register("orders-value", Schema.create(Schema.Type.BYTES));
        stage.registry.stop();
        stage.environment.putAll(Map.of("CHARGE_FROM", cutOver.toString(), "SAGA_FORMAT", "json", "STUCK_AFTER", "1s"));
        sendAvro(stage, schema, "dropped", "c", cutOver);
        sendAvro(stage, schema, "new", "c", cutOver);
        sendAvro(stage, schema, "snapshot", "r", cutOver);
        Sent.Created json = stage.shop.next();
        stage.shop.publish(json);
        ServiceProcess service = stage.instance();
        service.launch();
        await("the JSON order to pass the parked ones")
                .until(() -> stage.witness.now().heard().size() == 1);

        try (Topics topics = new Topics(stage.environment.get("KAFKA_BOOTSTRAP_SERVERS"))) {
            await("the others to be parked")
                    .until(() -> topics.isConsumed(
                            stage.environment.get("ORDERS_TOPIC"), stage.environment.get("APPLICATION_ID")));
        }

        service.wipe();
        try (Admin admin = Admin.create(cluster(stage))) {
            var partition = new TopicPartition(stage.environment.get("ORDERS_TOPIC"), 0);
            admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(1)))
                    .all()
                    .get();
        }
        sendAvro(stage, schema, "old", "c", cutOver.minusMillis(1));
        send(stage, "old", payload("old", "c"), cutOver);
        service.start();
        stage.registry.resume();
        await("the parked orders")
                .until(() -> stage.witness.now().deadLetters().size() == 2
                        && stage.witness.now().heard().size() == 2);
        await("the old order")
                .until(() -> service.get(service.api("/payments/old")).statusCode() == 200);
        stage.shop.cancel("old");
        await("the cancellation").until(() -> stage.witness.now().deadLetters().size() == 3);
        assertThat(stage.bank().books()).extracting(Booked::orderId).containsExactlyInAnyOrder(json.orderId(), "new");

        assertThat(run(stage, "dead-letters", "replay", "--reason", "snapshot_row", "--release"))
                .contains("release 1 of 1");
        await("the released order").until(() -> stage.witness.now().heard().size() == 3);
        assertThat(stage.witness.now().heard())
                .extracting(Heard::orderId)
                .containsExactlyInAnyOrder(json.orderId(), "new", "snapshot");
        assertThat(stage.witness.now().deadLetters())
                .extracting(letter -> letter.orderId() + " " + letter.reason())
                .containsExactly(" unreadable", "snapshot snapshot_row", "old external_order");

        // Retention may have removed the order that the previous system charged.
        stage.shop.publish(new Sent.Cancelled("e-cancel", "removed"));
        await("the wait to end").until(() -> stage.witness.now().deadLetters().size() == 4);
        assertThat(stage.witness.now().deadLetters()).endsWith(new DeadLetter("removed", "e-cancel", "external_order"));
        assertThat(stage.witness.now().heard()).hasSize(3);
        assertThat(service.get(service.api("/payments/removed")).body()).contains("\"waiting\"", "\"external\"");
    }

    private static byte[] payload(String orderId, String op) {
        return """
                {"event_id":"e-%s","event_type":"OrderCreated","total":500,"__op":"%s"}""".formatted(orderId, op).getBytes(UTF_8);
    }

    private static void sendAvro(Stage stage, int schema, String orderId, String op, Instant at) {
        byte[] payload = payload(orderId, op);
        send(
                stage,
                orderId,
                ByteBuffer.allocate(5 + payload.length)
                        .put((byte) 0)
                        .putInt(schema)
                        .put(payload)
                        .array(),
                at);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Closing the producer waits for it.
    private static void send(Stage stage, String orderId, byte[] value, Instant at) {
        try (var producer = new KafkaProducer<>(cluster(stage), new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(
                    stage.environment.get("ORDERS_TOPIC"), 0, at.toEpochMilli(), orderId.getBytes(UTF_8), value));
        }
    }

    private static Map<String, Object> cluster(Stage stage) {
        return Map.of("bootstrap.servers", stage.environment.get("KAFKA_BOOTSTRAP_SERVERS"));
    }

    /** Runs a command of the jar without the settings that only the service needs, and gives its output. */
    private static String run(Stage stage, String... arguments) {
        stage.environment.keySet().removeAll(Set.of("CHARGE_FROM", "BANK_NAMESPACE"));
        return stage.run(Release.TODAY, arguments);
    }
}
