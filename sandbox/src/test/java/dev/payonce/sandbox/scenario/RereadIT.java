package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.scenario.Stage.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Booked;
import dev.payonce.promises.DeadLetter;
import dev.payonce.sandbox.process.ChildProcess;
import dev.payonce.sandbox.service.ServiceProcess;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Stages.class)
class RereadIT {
    private final Instant cutOver = Instant.now().minusSeconds(60);

    @Test
    void skippedOrdersAreSeenAndThenChargedOnceOrKeptExternal(Stage stage) throws Exception {
        String topic = stage.environment.get("ORDERS_TOPIC");
        stage.environment.put("CHARGE_FROM", cutOver.toString());
        send(stage, 0, "Bought", "expired", "{\"total\":1}", cutOver);
        // The repeat is in a partition that is read before that of the order which it repeats.
        send(stage, 0, "Bought", "old", "{\"total\":2}", cutOver);
        send(stage, 3, "Bought", "old", "{\"total\":2}", cutOver.minusMillis(1));
        send(stage, 0, "Aborted", "undone", "{}", cutOver.plusSeconds(1));
        send(stage, 1, "Bought", "undone", "{\"total\":3}", cutOver);
        send(stage, 1, "Bought", "new", "{\"total\":4}", cutOver);
        send(stage, 2, "Bought", "misread", "{}", cutOver);
        ServiceProcess service = stage.instance().start();
        await("the records to be skipped")
                .until(() -> stage.topics.isConsumed(topic, stage.environment.get("APPLICATION_ID")));

        assertThat(inputCheck(service).getBoolean("degraded")).isTrue();
        assertThat(inputCheck(service).getString("message")).contains("'Bought'", "CHARGE_EVENT", "reread");
        assertThat(service.get(service.admin("/prometheus")).body())
                .contains(
                        "payonce_skipped_types_total{type=\"Bought\"} 6.0",
                        "payonce_skips_total{reason=\"other_type\"} 7.0",
                        "payonce_input_trouble{reason=\"none_ours\"} 1.0");
        assertThat(service.get(service.api("/overview")).body())
                .contains("\"skipped_types\":{\"Bought\":6,\"Aborted\":1}");
        assertThat(refusal(stage)).contains("do not read the type Bought", "CHARGE_EVENT");
        stage.environment.putAll(Map.of("CHARGE_EVENT", "Bought", "CANCEL_EVENT", "Aborted"));
        assertThat(refusal(stage)).contains("An instance runs with other input settings");

        service.process().terminate();
        dropFirstRecord(stage, new TopicPartition(topic, 0));
        service.set("CHARGE_EVENT", "Bought").set("CANCEL_EVENT", "Aborted").start();
        assertThat(stage.run(Release.TODAY, "reread", "--type", "Bought", "--dry-run"))
                .contains("Would reread 5.");
        assertThat(service.get(service.admin("/prometheus")).body()).contains("payonce_events_total 0.0");
        assertThat(reread(stage)).contains("become external: 1", "partition 0 before offset 1", "reread 6 of 6.");
        assertThat(inputCheck(service).getBoolean("degraded")).isNull();
        assertThat(reread(stage)).contains("have a dead letter: 1", "reread 5 of 5.");

        send(stage, 0, "Bought", "last", "{\"total\":5}", cutOver);
        await("the outcomes").until(() -> stage.witness.now().heard().size() >= 4);
        assertThat(stage.bank().books())
                .extracting(Booked::orderId)
                .containsExactlyInAnyOrder("undone", "undone", "new", "last");
        assertThat(service.get(service.api("/payments/old")).body()).contains("\"status\":\"external\"");
        assertThat(stage.witness.now().deadLetters())
                .extracting(DeadLetter::reason)
                .containsExactly("bad_amount");
    }

    private static JsonObject inputCheck(ServiceProcess service) throws Exception {
        return new JsonObject(service.get(service.admin("/healthcheck")).body()).getJsonObject("input");
    }

    private static String reread(Stage stage) {
        return stage.run(Release.TODAY, "reread", "--type", "Bought", "--type", "aborted");
    }

    private static String refusal(Stage stage) {
        try (ChildProcess command = stage.launch(Release.TODAY, "reread", "--type", "Bought")) {
            assertThat(command.awaitExit()).as(command::log).isOne();
            return command.log();
        }
    }

    private static void dropFirstRecord(Stage stage, TopicPartition partition) throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", stage.bootstrapServers))) {
            admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(1)))
                    .all()
                    .get();
        }
    }

    private static void send(Stage stage, int partition, String type, String orderId, String payload, Instant at)
            throws Exception {
        Map<String, Object> cluster = Map.of("bootstrap.servers", stage.bootstrapServers);
        try (var producer = new KafkaProducer<>(cluster, new StringSerializer(), new StringSerializer())) {
            var record = new ProducerRecord<>(
                    stage.environment.get("ORDERS_TOPIC"), partition, at.toEpochMilli(), orderId, payload);
            record.headers().add("id", (type + orderId).getBytes(UTF_8)).add("eventType", type.getBytes(UTF_8));
            producer.send(record).get();
        }
    }
}
