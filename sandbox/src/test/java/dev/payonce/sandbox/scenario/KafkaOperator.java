package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.scenario.Stage.await;

import dev.payonce.sandbox.kafka.TopicReader;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Does to a cluster what people do with Kafka's own tools. */
final class KafkaOperator implements AutoCloseable {

    private final String bootstrapServers;
    private final Admin admin;

    KafkaOperator(String bootstrapServers) {
        this.bootstrapServers = bootstrapServers;
        admin = Admin.create(Map.of("bootstrap.servers", bootstrapServers));
    }

    List<String> internalTopicsOf(String application) {
        return join(admin.listTopics().names()).stream()
                .filter(name -> name.startsWith(application + "-") && name.matches(".*-(changelog|repartition)"))
                .toList();
    }

    void create(String topic, int partitions, Map<String, String> settings) {
        join(admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(settings)))
                .all());
    }

    void createWithReplicas(String topic, int replicas, Map<String, String> settings) {
        join(admin.createTopics(List.of(new NewTopic(topic, 1, (short) replicas).configs(settings)))
                .all());
    }

    void delete(List<String> topics) {
        join(admin.deleteTopics(topics).all());
    }

    /** The two things that {@code kafka-streams-application-reset} does. */
    void resetApplication(String application, String input) {
        awaitStopped(application);
        Map<TopicPartition, OffsetAndMetadata> starts = new HashMap<>();
        partitionsOf(input).forEach(partition -> starts.put(partition, new OffsetAndMetadata(0)));
        join(admin.alterConsumerGroupOffsets(application, starts).all());
        delete(internalTopicsOf(application));
    }

    void deleteGroup(String group) {
        awaitStopped(group);
        join(admin.deleteConsumerGroups(List.of(group)).all());
    }

    /** As retention would. */
    void expireAllOf(String topic) {
        Map<TopicPartition, RecordsToDelete> all = new HashMap<>();
        partitionsOf(topic).forEach(partition -> all.put(partition, RecordsToDelete.beforeOffset(-1)));
        join(admin.deleteRecords(all).all());
    }

    void set(String topic, String name, String value) {
        var change = new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET);
        join(admin.incrementalAlterConfigs(Map.of(resource(topic), List.of(change)))
                .all());
        await(name).until(() -> setting(topic, name).equals(value));
    }

    String setting(String topic, String name) {
        return join(admin.describeConfigs(List.of(resource(topic))).all())
                .get(resource(topic))
                .get(name)
                .value();
    }

    int replicasOf(String topic) {
        return describe(topic).partitions().get(0).replicas().size();
    }

    void forbidChangingTheSettingsOf(String topic) {
        var pattern = new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL);
        join(admin.createAcls(List.of(
                        new AclBinding(
                                pattern,
                                new AccessControlEntry("User:*", "*", AclOperation.ALL, AclPermissionType.ALLOW)),
                        new AclBinding(
                                pattern,
                                new AccessControlEntry(
                                        "User:*", "*", AclOperation.ALTER_CONFIGS, AclPermissionType.DENY))))
                .all());
    }

    /** What is committed, as a mirror would have read it by now. */
    List<ConsumerRecord<String, byte[]>> read(String topic) {
        try (var reader = new TopicReader(bootstrapServers, topic)) {
            return reader.catchUp();
        }
    }

    /** Each to the topic and partition that it came from, with its time. */
    @SuppressWarnings("FutureReturnValueIgnored") // Closing the producer waits for them.
    void write(List<ConsumerRecord<String, byte[]>> records) {
        Map<String, Object> cluster = Map.of("bootstrap.servers", bootstrapServers);
        try (var producer = new KafkaProducer<>(cluster, new StringSerializer(), new ByteArraySerializer())) {
            records.forEach(record -> producer.send(new ProducerRecord<>(
                    record.topic(),
                    record.partition(),
                    record.timestamp(),
                    record.key(),
                    record.value(),
                    record.headers())));
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private void awaitStopped(String group) {
        await("the group to be empty")
                .until(() -> join(admin.describeConsumerGroups(List.of(group)).all())
                        .get(group)
                        .members()
                        .isEmpty());
    }

    private List<TopicPartition> partitionsOf(String topic) {
        return describe(topic).partitions().stream()
                .map(each -> new TopicPartition(topic, each.partition()))
                .toList();
    }

    private TopicDescription describe(String topic) {
        return join(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic);
    }

    private static ConfigResource resource(String topic) {
        return new ConfigResource(ConfigResource.Type.TOPIC, topic);
    }

    private static <T> T join(KafkaFuture<T> future) {
        return future.toCompletionStage().toCompletableFuture().join();
    }
}
