package dev.payonce.kafka.setup;

import com.google.common.collect.Maps;
import dev.payonce.kafka.KafkaSettings;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.streams.StreamsConfig;

/** The questions that set-up asks of Kafka. Calls block, and throw the {@code KafkaException} that Kafka gave. */
final class Cluster implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration PAUSE = Duration.ofMillis(50);

    private final Admin admin;

    Cluster(KafkaSettings kafka) {
        Map<String, Object> properties = kafka.clientProperties(StreamsConfig.ADMIN_CLIENT_PREFIX);
        properties.putIfAbsent(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) PATIENCE.toMillis());
        properties.putIfAbsent(
                AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                properties.get(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG));
        this.admin = Admin.create(properties);
    }

    /** All that this login may see. */
    Set<String> topicNames() {
        return get(admin.listTopics().names());
    }

    /** Those of the topics that exist, by name. */
    Map<String, TopicDescription> describe(Collection<String> topics) {
        return ofThoseThatExist(admin.describeTopics(topics).topicNameValues());
    }

    Map<String, String> idsOf(Collection<String> topics) {
        return new TreeMap<>(
                Maps.transformValues(describe(topics), topic -> topic.topicId().toString()));
    }

    /** In each partition of those of the topics that exist. The latest offset counts open transactions too. */
    Map<TopicPartition, Long> offsets(Collection<String> topics, OffsetSpec which) {
        Map<TopicPartition, OffsetSpec> asked = new HashMap<>();
        describe(topics)
                .forEach((name, topic) -> topic.partitions()
                        .forEach(partition -> asked.put(new TopicPartition(name, partition.partition()), which)));
        return Map.copyOf(Maps.transformValues(get(admin.listOffsets(asked).all()), found -> found.offset()));
    }

    long sumOfOffsets(Collection<String> topics, OffsetSpec which) {
        return offsets(topics, which).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    boolean wasWrittenTo(Collection<String> topics) {
        return sumOfOffsets(topics, OffsetSpec.latest()) > 0;
    }

    /** An instance that was killed counts until its session has timed out. */
    boolean isRunning(String group) {
        try {
            return get(admin.describeConsumerGroups(List.of(group)).all()).values().stream()
                    .anyMatch(found -> !found.members().isEmpty());
        } catch (GroupIdNotFoundException neverRan) {
            return false;
        }
    }

    Map<TopicPartition, Long> committed(String group) {
        Map<TopicPartition, OffsetAndMetadata> found =
                get(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
        return Map.copyOf(Maps.transformValues(Maps.filterValues(found, Objects::nonNull), OffsetAndMetadata::offset));
    }

    void commit(String group, Map<TopicPartition, Long> offsets) {
        get(admin.alterConsumerGroupOffsets(group, Maps.transformValues(offsets, OffsetAndMetadata::new))
                .all());
    }

    /** Counts those that are down too. Brokers before Kafka 4.0 name them only as replicas, here of {@code topics}. */
    int brokers(Collection<String> topics) {
        try {
            return get(admin.describeCluster(new DescribeClusterOptions().includeFencedBrokers(true))
                            .nodes())
                    .size();
        } catch (UnsupportedVersionException old) {
            Stream<Node> replicas = describe(topics).values().stream()
                    .flatMap(topic -> topic.partitions().stream())
                    .flatMap(partition -> partition.replicas().stream());
            return (int) Stream.concat(get(admin.describeCluster().nodes()).stream(), replicas)
                    .map(Node::id)
                    .distinct()
                    .count();
        }
    }

    /** Each topic has a result of its own. */
    Map<String, KafkaFuture<Void>> create(Collection<NewTopic> topics) {
        return admin.createTopics(topics).values();
    }

    void delete(Collection<String> topics) {
        get(admin.deleteTopics(topics).all());
        await("the deletion of " + topics, () -> describe(topics).isEmpty());
    }

    /** As they are in force, whether set on the topic or on the brokers. */
    Map<String, String> settingsOf(String topic) {
        Map<String, String> settings = new HashMap<>();
        for (Config config :
                get(admin.describeConfigs(List.of(resource(topic))).all()).values()) {
            config.entries().stream()
                    .filter(entry -> entry.value() != null)
                    .forEach(entry -> settings.put(entry.name(), entry.value()));
        }
        return settings;
    }

    void set(String topic, Map<String, String> settings) {
        List<AlterConfigOp> changes = settings.entrySet().stream()
                .map(each ->
                        new AlterConfigOp(new ConfigEntry(each.getKey(), each.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        get(admin.incrementalAlterConfigs(Map.of(resource(topic), changes)).all());
    }

    /** A change reaches the brokers a moment after the controller has confirmed it. */
    static void await(String what, BooleanSupplier shown) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!shown.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new TimeoutException("The brokers do not yet show " + what);
            }
            pause(PAUSE);
        }
    }

    static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    static <T> T get(KafkaFuture<T> future) {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException failure ? failure : new KafkaException(e);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private static <T> Map<String, T> ofThoseThatExist(Map<String, KafkaFuture<T>> answers) {
        Map<String, T> found = new TreeMap<>();
        answers.forEach((topic, answer) -> {
            try {
                found.put(topic, get(answer));
            } catch (UnknownTopicOrPartitionException missing) {
                // Its absence from the result says so.
            }
        });
        return found;
    }

    private static ConfigResource resource(String topic) {
        return new ConfigResource(ConfigResource.Type.TOPIC, topic);
    }
}
