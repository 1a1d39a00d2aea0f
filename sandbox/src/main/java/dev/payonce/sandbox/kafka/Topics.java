package dev.payonce.sandbox.kafka;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;

/** What the sandbox asks of a cluster's topics. */
public final class Topics implements AutoCloseable {

    private final Admin admin;

    public Topics(String bootstrapServers) {
        admin = Admin.create(Map.of(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers));
    }

    /** With the brokers' default replication. */
    public void create(String name, int partitions) {
        var topic = new NewTopic(name, Optional.of(partitions), Optional.empty());
        join(admin.createTopics(List.of(topic)).all());
    }

    /** Whether the group has committed every record of a topic that no transaction writes to. */
    public boolean isConsumed(String topic, String group) {
        Map<Integer, Long> committed = committedOffsets(topic, group);
        var latest = join(admin.describeTopics(List.of(topic)).allTopicNames()).values().stream()
                .flatMap(description -> description.partitions().stream())
                .collect(toMap(
                        partition -> new TopicPartition(topic, partition.partition()), any -> OffsetSpec.latest()));
        return join(admin.listOffsets(latest).all()).entrySet().stream()
                .allMatch(end -> committed.getOrDefault(end.getKey().partition(), 0L)
                        >= end.getValue().offset());
    }

    /** Where the group goes on reading each partition of the topic. */
    public Map<Integer, Long> committedOffsets(String topic, String group) {
        return join(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()).entrySet().stream()
                .filter(offset -> offset.getKey().topic().equals(topic))
                .collect(toMap(
                        offset -> offset.getKey().partition(),
                        offset -> offset.getValue().offset()));
    }

    /** Whether exactly so many members of the group hold partitions. */
    public boolean isSharedBy(String group, int members) {
        return join(admin.describeConsumerGroups(List.of(group)).all()).values().stream()
                        .flatMap(description -> description.members().stream())
                        .filter(member -> !member.assignment().topicPartitions().isEmpty())
                        .count()
                == members;
    }

    boolean isWhole(int brokers) {
        try {
            var names = join(
                    admin.listTopics(new ListTopicsOptions().listInternal(true)).names());
            return join(admin.describeCluster().nodes()).size() == brokers
                    && join(admin.describeTopics(names).allTopicNames()).values().stream()
                            .flatMap(topic -> topic.partitions().stream())
                            .allMatch(partition -> partition.isr().size()
                                    == partition.replicas().size());
        } catch (CompletionException unreachable) {
            return false;
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private static <T> T join(KafkaFuture<T> future) {
        return future.toCompletionStage().toCompletableFuture().join();
    }
}
