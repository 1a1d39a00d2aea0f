package dev.payonce.kafka;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Creates the topics that Streams does not. One that exists is left as it is. */
public record Topics(Admin admin, int replicationFactor) {
    private static final int PRODUCTION_REPLICAS = 3;

    static final Map<String, String> KEPT_FOREVER = Map.of(
            TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE,
            TopicConfig.RETENTION_MS_CONFIG, "-1",
            TopicConfig.RETENTION_BYTES_CONFIG, "-1");

    static Topics of(Admin admin, KafkaSettings kafka) throws ExecutionException, InterruptedException {
        int brokers = admin.describeCluster().nodes().get().size();
        return new Topics(
                admin, Objects.requireNonNullElse(kafka.replicationFactor(), Math.min(brokers, PRODUCTION_REPLICAS)));
    }

    /** An acknowledged write outlives a broker, wherever there are brokers enough. */
    public static Map<String, String> durability(int replicationFactor, String prefix) {
        return Map.of(
                prefix + TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, replicationFactor >= PRODUCTION_REPLICAS ? "2" : "1");
    }

    /** What to tell the user of orders topics that do not exist. */
    public static String missing(List<String> ordersTopics) {
        return "ORDERS_TOPIC \"" + String.join(",", ordersTopics)
                + "\" does not exist. Check its name; a connector creates it with the first order.";
    }

    boolean noneExists(List<String> topics) throws ExecutionException, InterruptedException {
        return partitionsOf(admin, topics).isEmpty();
    }

    /** A topic that does not exist has none. */
    static List<TopicPartition> partitionsOf(Admin admin, Collection<String> topics)
            throws ExecutionException, InterruptedException {
        List<TopicPartition> partitions = new ArrayList<>();
        for (String topic : topics) {
            describe(admin, topic)
                    .ifPresent(found -> found.partitions()
                            .forEach(each -> partitions.add(new TopicPartition(topic, each.partition()))));
        }
        return partitions;
    }

    Optional<TopicDescription> describe(String topic) throws ExecutionException, InterruptedException {
        return describe(admin, topic);
    }

    static Optional<TopicDescription> describe(Admin admin, String topic)
            throws ExecutionException, InterruptedException {
        try {
            return Optional.ofNullable(
                    admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic));
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return Optional.empty();
            }
            throw e;
        }
    }

    void ensure(String topic, int partitions, Map<String, String> settings)
            throws ExecutionException, InterruptedException {
        if (describe(topic).isPresent()) {
            return;
        }
        Map<String, String> all = new HashMap<>(durability(replicationFactor, ""));
        all.putAll(settings);
        try {
            admin.createTopics(List.of(new NewTopic(topic, partitions, (short) replicationFactor).configs(all)))
                    .all()
                    .get();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
    }

    int maxBatchBytes(String topic) throws ExecutionException, InterruptedException {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return Integer.parseInt(Objects.requireNonNull(
                        admin.describeConfigs(List.of(resource)).all().get().get(resource))
                .get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG)
                .value());
    }
}
