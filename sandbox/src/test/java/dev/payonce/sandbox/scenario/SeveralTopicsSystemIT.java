package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.scenario.Stage.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Booked;
import dev.payonce.sandbox.service.ServiceProcess;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("systems")
@ExtendWith(Stages.class)
class SeveralTopicsSystemIT {
    @Test
    void aLongerListKeepsTheLedgerAndReadsEachTopicOnceItExists(Stage stage) throws Exception {
        String first = stage.environment.get("ORDERS_TOPIC");
        String second = first + ".second";
        String late = first + ".late";
        stage.topics.create(second, 7);
        ServiceProcess service = stage.instance().start();
        send(stage, first, "OrderCreated", "paid", "{\"total\":1}");
        send(stage, first, "OrderCreated", "misread-1", "{\"due\":2}");
        awaitCounts(stage, 1, 1);
        service.process().terminate();

        send(stage, first, "OrderCreated", "meanwhile", "{\"total\":3}");
        send(stage, second, "OrderCreated", "paid", "{\"total\":1}");
        send(stage, second, "OrderCreated", "misread-2", "{\"due\":4}");
        send(stage, second, "OrderCreated", "second", "{\"total\":5}");
        String list = second + ", " + late + "," + first;
        stage.environment.put("ORDERS_TOPIC", list);
        service.set("ORDERS_TOPIC", list).start();
        awaitCounts(stage, 3, 2);
        await("the missing topic to be named").until(() -> health(service).contains(late));

        stage.topics.create(late, 9);
        send(stage, late, "OrderCancelled", "paid", "{}");
        awaitCounts(stage, 4, 2);
        await("health to clear").until(() -> !health(service).contains("degraded"));
        assertThat(service.get(service.api("/dead-letters")).body())
                .contains("\"source_topic\":\"" + first + "\"", "\"source_topic\":\"" + second + "\"");

        service.process().terminate();
        assertThat(stage.run(Release.TODAY, "dead-letters", "replay", "--from-source"))
                .contains("replay 2 of 2");
        service.set("AMOUNT_FIELD", "/total,/due").start();
        awaitCounts(stage, 6, 2);

        assertThat(stage.bank().books())
                .extracting(Booked::orderId)
                .containsExactlyInAnyOrder("paid", "paid", "meanwhile", "second", "misread-1", "misread-2");
        assertThat(service.get(service.api("/payments/paid")).body()).contains("\"status\":\"refunded\"");
    }

    private static String health(ServiceProcess service) throws Exception {
        return service.get(service.admin("/healthcheck")).body();
    }

    private static void awaitCounts(Stage stage, int outcomes, int deadLetters) {
        await(outcomes + " outcomes and " + deadLetters + " dead letters")
                .until(
                        stage.witness::now,
                        now -> now.heard().size() == outcomes
                                && now.deadLetters().size() == deadLetters);
    }

    private static void send(Stage stage, String topic, String type, String orderId, String payload) throws Exception {
        Map<String, Object> cluster = Map.of("bootstrap.servers", stage.bootstrapServers);
        try (var producer = new KafkaProducer<>(cluster, new StringSerializer(), new StringSerializer())) {
            var record = new ProducerRecord<>(topic, orderId, payload);
            record.headers().add("id", (type + orderId).getBytes(UTF_8)).add("eventType", type.getBytes(UTF_8));
            producer.send(record).get();
        }
    }
}
