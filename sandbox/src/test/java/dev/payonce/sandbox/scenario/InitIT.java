package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.scenario.Stage.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.sandbox.process.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Stages.class)
class InitIT {
    private static final String ORDER = """
            {"orderId":"%s","customerId":"cus_1","paymentMethod":"pm_secret",
             "subtotal":{"amount":"10.00","currency":"EUR"},"tax":{"amount":"2.00","currency":"EUR"},
             "total":{"amount":"%s","currency":"EUR"},
             "lines":[{"sku":"mug","quantity":2,"price":{"amount":"5.00","currency":"EUR"}}]}""";

    @Test
    void theFileThatInitWritesChargesStructuredAndBinaryCloudEvents(Stage stage) throws Exception {
        String structured = stage.environment.remove("ORDERS_TOPIC");
        String binary = structured + "-binary";
        stage.topics.create(binary, 2);
        send(stage, structured, false, "OrderPlaced", "1", ORDER.formatted("A", "12.50"));
        send(stage, structured, false, "OrderShipped", "2", "{\"orderId\":\"A\"}");
        send(stage, binary, true, "OrderPlaced", "3", ORDER.formatted("B", "13.00"));
        send(stage, binary, true, "OrderPlaced", "4", ORDER.formatted("C", "14.00"));
        stage.environment.keySet().removeAll(List.of("AMOUNT_UNIT", "DEFAULT_CURRENCY", "CHARGE_FROM"));
        send(stage, structured, false, "OrderCancelled", "5", "{\"orderId\":\"Z\"}");
        Path file = stage.folder.resolve("payonce.env");

        String said = stage.run(
                Release.TODAY,
                "init",
                "--no-questions",
                "--topic=" + structured + "," + binary,
                "--amount-unit=major",
                "--charge-from=beginning",
                "--output=" + file);

        assertThat(said).contains("Skipped type com.acme.order.OrderShipped: 1").doesNotContain("pm_secret");
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", stage.bootstrapServers))) {
            assertThat(admin.listTopics().names().get())
                    .filteredOn(topic -> topic.startsWith(stage.environment.get("APPLICATION_ID")))
                    .containsExactlyInAnyOrder(structured, binary);
        }
        source(file, stage.environment);
        stage.instance().start();
        await("the charges").until(() -> stage.bank().books().size() == 3);
        send(stage, binary, true, "OrderCancelled", "6", "{\"orderId\":\"A\"}");
        await("the refund").until(() -> stage.bank().books().size() == 4);
        assertThat(stage.bank().books())
                .map(booked ->
                        booked.kind() + " " + booked.orderId() + " " + booked.amountMinor() + " " + booked.currency())
                .containsExactlyInAnyOrder(
                        "CHARGE A 1250 EUR", "CHARGE B 1300 EUR", "CHARGE C 1400 EUR", "REFUND A 1250 EUR");

        stage.environment.put("CHARGE_FROM", Instant.now().plusSeconds(60).toString());
        try (ChildProcess inspect = stage.launch(Release.TODAY, "inspect")) {
            assertThat(inspect.awaitExit()).as(inspect::log).isEqualTo(3);
            assertThat(inspect.log()).contains("Records: 6", "older than CHARGE_FROM");
        }
    }

    /** Adds the variables that a shell has after it has read the file. */
    private static void source(Path file, Map<String, String> environment) throws IOException {
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", ". \"$0\" && env", file.toString());
        shell.environment().clear();
        shell.start()
                .inputReader()
                .lines()
                .map(line -> line.split("=", 2))
                .forEach(pair -> environment.put(pair[0], pair[1]));
    }

    /** The topics are keyed by the customer, which must not be taken for the order. */
    private static void send(Stage stage, String topic, boolean binary, String name, String id, String data)
            throws Exception {
        String type = "com.acme.order." + name;
        String envelope = "{\"specversion\":\"1.0\",\"id\":\"%s\",\"source\":\"/shop\",\"type\":\"%s\",\"data\":%s}";
        var record = new ProducerRecord<>(topic, "cus_1", binary ? data : envelope.formatted(id, type, data));
        if (binary) {
            Map.of("ce_specversion", "1.0", "ce_id", id, "ce_source", "/shop", "ce_type", type)
                    .forEach((header, value) -> record.headers().add(header, value.getBytes(UTF_8)));
        }
        Map<String, Object> cluster = Map.of("bootstrap.servers", stage.bootstrapServers);
        try (var producer = new KafkaProducer<>(cluster, new StringSerializer(), new StringSerializer())) {
            producer.send(record).get();
        }
    }
}
