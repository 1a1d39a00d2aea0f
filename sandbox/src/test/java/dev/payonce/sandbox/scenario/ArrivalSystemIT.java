package dev.payonce.sandbox.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Booked;
import dev.payonce.sandbox.service.ServiceProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * The ways in which orders fail to arrive. They befall one application, each on a partition of its own, so that the waits
 * overlap. Later tests clear up what earlier ones did.
 */
@Tag("systems")
@ExtendWith(Stages.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ArrivalSystemIT {
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final byte[] AVRO = {0, 0, 0, 0, 7, 2};
    private static final byte[] OF_VERSION_15 = {30, 0};

    private static final int HANGING = 0;
    private static final int OLD_ORDER = 1;
    private static final int OLD_OTHER = 2;
    private static final int TRANSACTIONAL = 3;
    private static final int ADDED = 4;

    private final Instant chargeFrom = Instant.now().minus(Duration.ofHours(1));
    private Stage stage;
    private String orders;
    private Admin admin;
    private KafkaProducer<String, byte[]> plain;
    private KafkaProducer<String, byte[]> hanging;
    private ServiceProcess service;
    private RecordMetadata later;

    @BeforeAll
    void startWithNoRegistryOnATopicThatWasTrimmed(Stage given) throws Exception {
        stage = given;
        orders = stage.environment.get("ORDERS_TOPIC");
        admin = Admin.create(Map.of("bootstrap.servers", stage.bootstrapServers));
        plain = producer(Map.of());
        stage.registry.stop();
        stage.environment.putAll(Map.of("SAGA_FORMAT", "json", "CHARGE_FROM", chargeFrom.toString()));

        place(plain, TRANSACTIONAL, "long-gone");
        trim(TRANSACTIONAL);
        sendOldAvro(OLD_ORDER, "OrderCreated");
        place(plain, OLD_ORDER, "behind-old-order");
        sendOldAvro(OLD_OTHER, "OrderShipped");
        place(plain, OLD_OTHER, "behind-old-other");
        hanging = transaction("hanging");
        place(hanging, HANGING, "in-hanging");
        place(plain, HANGING, "behind-hanging");
        try (var debezium = transaction("debezium")) {
            place(debezium, TRANSACTIONAL, "committed");
            debezium.commitTransaction();
        }
        // Not one of the stage's own, which may lose no thread.
        service = new ServiceProcess(stage.folder.resolve("instance"), stage.environment).start();
        awaitCharged("committed");
        try (var debezium = transaction("debezium")) {
            place(debezium, TRANSACTIONAL, "aborted");
            debezium.abortTransaction();
        }
    }

    @AfterAll
    void stop() {
        service.wipe();
        hanging.close(Duration.ZERO);
        plain.close();
        admin.close();
    }

    @Test
    @Order(1)
    void anOldAvroRecordOfAnotherTypeWaitsForNoSchema() {
        awaitCharged("behind-old-other");
    }

    @Test
    @Order(2)
    void garbageOnAnInternalTopicIsADeadLetterAndBlocksNobody() throws Exception {
        String topic = stage.repartitionTopic("by-event-id");
        RecordMetadata garbage = send(plain, new ProducerRecord<>(topic, "e-behind-garbage", "secret".getBytes(UTF_8)));
        place(plain, OLD_OTHER, "behind-garbage");

        awaitCharged("behind-garbage");
        assertThat(service.get(service.api("/dead-letters")).body())
                .contains("Something other than PayOnce", "\"source_topic\":\"" + topic + "\"");
        assertThat(service.process().log()).contains(placeOf(garbage, "offset")).doesNotContain("secret");
        assertThat(service.deadThreads()).isEmpty();
    }

    @Test
    @Order(3)
    void aLaterReleasesRecordStopsItsPartitionAndNoOther() throws Exception {
        later = send(plain, new ProducerRecord<>(stage.repartitionTopic("by-order-id"), "behind-later", OF_VERSION_15));
        eventually(() -> assertThat(service.deadThreads()).isNotEmpty());
        place(plain, OLD_OTHER, "behind-later");
        place(plain, OLD_OTHER, "beside-later");

        awaitCharged("beside-later");
        assertThat(service.deadThreads())
                .singleElement()
                .satisfies(death -> assertThat(death.cause()).contains(placeOf(later, "is held at offset")));
    }

    /** Kafka's own default would take five minutes. */
    @Test
    @Order(4)
    void aNewPartitionIsReadWithinThirtySeconds() throws Exception {
        admin.createPartitions(Map.of(orders, NewPartitions.increaseTo(ADDED + 1)))
                .all()
                .get();
        try (var informed = producer(Map.of())) {
            place(informed, ADDED, "on-added");
        }

        Stage.await("the order on the new partition")
                .atMost(Duration.ofSeconds(30))
                .until(() -> charged().contains("on-added"));
    }

    @Test
    @Order(5)
    void aHangingTransactionIsNamedAndWhatIsBehindItCountsAsLag() {
        awaitHealth(orders + " partition 0 is held at offset 0 by a producer's open transaction");
        // Two here, and two from the old order on. The markers and the aborted order are none.
        awaitMetrics("payonce_lag_records{stage=\"decode\"} 4.0", "payonce_input_trouble{reason=\"held\"} 1.0");
    }

    @Test
    @Order(6)
    void anOldAvroOrderThatMustWaitIsNamed() {
        awaitHealth(orders + " partition 1 is held at offset 0 by an Avro record from before CHARGE_FROM");
    }

    @Test
    @Order(7)
    void nothingElseIsReportedAndNothingHeldIsOvertaken() throws Exception {
        awaitHealth(placeOf(later, "is held at offset") + " by a record that a later version");

        assertThat(health())
                .doesNotContain(orders + " partition 2", orders + " partition 3", "expired", "Records wait");
        assertThat(charged()).doesNotContain("behind-hanging", "behind-old-order", "behind-later");
    }

    @Test
    @Order(8)
    void ordersRemovedWhileTheInstanceRunsAreAGap() throws Exception {
        trim(OLD_ORDER);

        awaitHealth("Orders may have expired unread: " + orders + " partition 1, offsets 0 to 1, written");
        awaitMetrics("payonce_input_trouble{reason=\"gap\"} 1.0");
    }

    @Test
    @Order(9)
    void ordersRemovedWhileItIsDownAreAGapThoughTheOffsetsWereResetButMarkersAreNone() throws Exception {
        service.process().terminate();
        long lost = place(plain, OLD_OTHER, "lost").offset();
        trim(OLD_OTHER);
        trim(TRANSACTIONAL);
        place(plain, ADDED, "lost-and-hidden");
        moveOffset(new TopicPartition(orders, ADDED), trim(ADDED));
        place(plain, OLD_OTHER, "after-the-gap");
        // The runbook's ways out of what is still held.
        hanging.abortTransaction();
        if (later != null) {
            moveOffset(new TopicPartition(later.topic(), later.partition()), later.offset() + 1);
        }
        service.start();

        awaitCharged("after-the-gap");
        awaitHealth(
                orders + " partition 2, offsets " + lost + " to " + lost + ", written after",
                orders + " partition 4, offsets 1 to 1,",
                orders + " partition 1, offsets 0 to 1,");
        assertThat(health()).doesNotContain(orders + " partition 3");
    }

    @Test
    @Order(10)
    void onceTheGapsAreAcknowledgedAllIsWellAndNoOtherOrderIsLost() {
        assertThat(stage.run(Release.TODAY, "gaps", "acknowledge")).contains("Gaps acknowledged: 3");

        awaitMetrics("payonce_healthy{check=\"input\"} 1.0", "payonce_lag_records{stage=\"decode\"} 0.0");
        eventually(() -> assertThat(charged())
                .containsExactlyInAnyOrder(
                        "committed",
                        "behind-old-other",
                        "behind-garbage",
                        "beside-later",
                        "on-added",
                        "behind-hanging",
                        "behind-later",
                        "after-the-gap"));
    }

    @Test
    @Order(11)
    void aTopicMadeAnewIsAGapAndIsReadFromItsStart() throws Exception {
        service.process().terminate();
        admin.deleteTopics(List.of(orders)).all().get();
        Stage.await("the topic to be made anew").ignoreExceptions().untilAsserted(() -> stage.topics.create(orders, 1));
        try (var informed = producer(Map.of())) {
            place(informed, 0, "on-the-new-topic");
        }
        service.start();

        awaitCharged("on-the-new-topic");
        awaitHealth(orders + " partition 0, any offsets from ", "when the topic was deleted");
        assertThat(health()).doesNotContain("offsets 0 to 1");
    }

    private KafkaProducer<String, byte[]> producer(Map<String, Object> more) {
        Map<String, Object> properties = new HashMap<>(more);
        properties.put("bootstrap.servers", stage.bootstrapServers);
        return new KafkaProducer<>(properties, new StringSerializer(), new ByteArraySerializer());
    }

    private KafkaProducer<String, byte[]> transaction(String name) {
        var producer = producer(Map.of("transactional.id", orders + name, "transaction.timeout.ms", 600_000));
        producer.initTransactions();
        producer.beginTransaction();
        return producer;
    }

    private RecordMetadata place(KafkaProducer<String, byte[]> producer, int partition, String orderId)
            throws Exception {
        var record = new ProducerRecord<>(orders, partition, orderId, "{\"total\":5}".getBytes(UTF_8));
        record.headers().add("id", ("e-" + orderId).getBytes(UTF_8)).add("eventType", "OrderCreated".getBytes(UTF_8));
        return send(producer, record);
    }

    private void sendOldAvro(int partition, String type) throws Exception {
        var record = new ProducerRecord<>(orders, partition, chargeFrom.toEpochMilli() - 1, "old", AVRO);
        record.headers().add("eventType", type.getBytes(UTF_8));
        send(plain, record);
    }

    private static RecordMetadata send(KafkaProducer<String, byte[]> producer, ProducerRecord<String, byte[]> record)
            throws Exception {
        return producer.send(record).get();
    }

    /** Removes all that the partition holds, as retention would, and gives its new start. */
    private long trim(int partition) throws Exception {
        var which = new TopicPartition(orders, partition);
        long end = admin.listOffsets(Map.of(which, OffsetSpec.latest()))
                .partitionResult(which)
                .get()
                .offset();
        admin.deleteRecords(Map.of(which, RecordsToDelete.beforeOffset(end)))
                .all()
                .get();
        return end;
    }

    private void moveOffset(TopicPartition partition, long offset) {
        String group = stage.environment.get("APPLICATION_ID");
        Stage.await("the group to be empty")
                .ignoreExceptions()
                .untilAsserted(
                        () -> admin.alterConsumerGroupOffsets(group, Map.of(partition, new OffsetAndMetadata(offset)))
                                .all()
                                .get());
    }

    private static String placeOf(RecordMetadata record, String words) {
        return record.topic() + " partition " + record.partition() + " " + words + " " + record.offset();
    }

    private List<String> charged() {
        return stage.bank().books().stream().map(Booked::orderId).toList();
    }

    private String health() throws Exception {
        return service.get(service.admin("/healthcheck")).body();
    }

    private void awaitCharged(String orderId) {
        eventually(() -> assertThat(charged()).contains(orderId));
    }

    private void awaitHealth(String... findings) {
        eventually(() -> assertThat(health()).contains(findings));
    }

    private void awaitMetrics(String... samples) {
        eventually(() ->
                assertThat(service.get(service.admin("/prometheus")).body()).contains(samples));
    }

    private static void eventually(ThrowingRunnable assertion) {
        Stage.await("the service")
                .atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(200))
                .untilAsserted(assertion);
    }
}
