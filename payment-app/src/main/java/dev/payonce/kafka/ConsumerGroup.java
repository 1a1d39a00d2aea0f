package dev.payonce.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.streams.StreamsConfig;

/** Asks Kafka about the running application. Each call blocks for a few times the patience at most. */
public final class ConsumerGroup implements AutoCloseable {
    /**
     * How far the application has read a partition.
     *
     * @param start the first offset that retention has left
     * @param next where the application goes on, which is the start if it has committed nothing
     * @param committedByUs whether an instance committed {@code next}, and not a tool that resets offsets
     * @param stable up to which all transactions have ended
     */
    public record Position(
            TopicPartition partition,
            String topicId,
            long start,
            long next,
            boolean committedByUs,
            long stable,
            long end) {
        /** Where the application goes on, given what retention has left. */
        public long nextLeft() {
            return Math.max(start, next);
        }
    }

    private final String id;
    private final Admin admin;

    public ConsumerGroup(KafkaSettings kafka, Duration patience) {
        Map<String, Object> properties = kafka.clientProperties(StreamsConfig.ADMIN_CLIENT_PREFIX);
        properties.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) patience.toMillis());
        properties.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) patience.toMillis());
        this.id = kafka.applicationId();
        this.admin = Admin.create(properties);
    }

    public Node anyBroker() throws ExecutionException, InterruptedException {
        return admin.describeCluster().nodes().get().iterator().next();
    }

    public Map<TopicPartition, OffsetAndMetadata> committed() throws ExecutionException, InterruptedException {
        return admin.listConsumerGroupOffsets(id)
                .partitionsToOffsetAndMetadata()
                .get();
    }

    /** One for each stream thread that runs. */
    public List<String> clientIds() throws ExecutionException, InterruptedException {
        try {
            return requireNonNull(admin.describeConsumerGroups(List.of(id))
                            .all()
                            .get()
                            .get(id))
                    .members()
                    .stream()
                    .map(MemberDescription::clientId)
                    .toList();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof GroupIdNotFoundException) {
                return List.of();
            }
            throw e;
        }
    }

    /** In every partition of those of the topics that exist. */
    public List<Position> positions(Collection<String> topics, Map<TopicPartition, OffsetAndMetadata> committed)
            throws ExecutionException, InterruptedException {
        Map<TopicPartition, String> topicIds = new LinkedHashMap<>();
        for (String topic : topics) {
            Topics.describe(admin, topic)
                    .ifPresent(found -> found.partitions()
                            .forEach(each -> topicIds.put(
                                    new TopicPartition(topic, each.partition()),
                                    found.topicId().toString())));
        }
        Set<TopicPartition> partitions = topicIds.keySet();
        ListOffsetsResult starts = offsets(partitions, OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED);
        ListOffsetsResult stable = offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
        ListOffsetsResult ends = offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
        List<Position> positions = new ArrayList<>();
        for (TopicPartition partition : partitions) {
            long start = starts.partitionResult(partition).get().offset();
            OffsetAndMetadata next = committed.get(partition);
            positions.add(new Position(
                    partition,
                    requireNonNull(topicIds.get(partition)),
                    start,
                    next == null ? start : next.offset(),
                    // Streams commits the partition's time with each offset.
                    next != null && !next.metadata().isEmpty(),
                    stable.partitionResult(partition).get().offset(),
                    ends.partitionResult(partition).get().offset()));
        }
        return positions;
    }

    private ListOffsetsResult offsets(Set<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation) {
        return admin.listOffsets(Maps.toMap(partitions, any -> which), new ListOffsetsOptions(isolation));
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
