package dev.payonce.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;

/** Reads records by their offsets. It joins no group, commits nothing and creates no topic. For one thread. */
public final class TopicReader implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(100);
    /** A gap of more records than this is cheaper to jump than to read through. */
    private static final int LONGEST_WALK = 2_000;

    private final Consumer<byte[], byte[]> consumer;
    private final Deque<ConsumerRecord<byte[], byte[]>> fetched = new ArrayDeque<>();
    private @Nullable TopicPartition assigned;
    private long lastAskedFor;

    public TopicReader(KafkaSettings kafka) {
        this(kafka, IsolationLevel.READ_COMMITTED);
    }

    public TopicReader(KafkaSettings kafka, IsolationLevel isolation) {
        Map<String, Object> properties = kafka.clientProperties(StreamsConfig.CONSUMER_PREFIX);
        properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, isolation.toString());
        properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        // A fetch that waits at the end of one partition delays the first fetch from the next.
        properties.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        this.consumer = new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** Throws if there is no such topic. */
    public List<TopicPartition> partitions(String topic) {
        int count = consumer.partitionsFor(topic, PATIENCE).size();
        if (count == 0) {
            throw new UnknownTopicOrPartitionException("The topic " + topic + " does not exist");
        }
        return IntStream.range(0, count)
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
    }

    public long end(TopicPartition partition) {
        return requireNonNull(consumer.endOffsets(List.of(partition), PATIENCE).get(partition));
    }

    /** Shows the visitor each record from {@code from} up to, but not including, {@code end}. */
    public void scan(
            TopicPartition partition,
            long from,
            long end,
            java.util.function.Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
        for (var record = first(partition, from, end);
                record != null;
                record = first(partition, record.offset() + 1, end)) {
            visitor.accept(record);
        }
    }

    /** The first record in that range, if any is left there. Asking for rising offsets is quick. */
    public @Nullable ConsumerRecord<byte[], byte[]> first(TopicPartition partition, long from, long end) {
        if (from >= end) {
            return null;
        }
        moveTo(partition, from);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            while (!fetched.isEmpty() && fetched.getFirst().offset() < from) {
                fetched.removeFirst();
            }
            if (!fetched.isEmpty()) {
                return fetched.getFirst().offset() < end ? fetched.getFirst() : null;
            }
            if (consumer.position(partition, PATIENCE) >= end) {
                return null;
            }
            if (System.nanoTime() - deadline > 0) {
                throw new TimeoutException("Could not read " + partition + " at offset " + from);
            }
            consumer.poll(POLL).forEach(fetched::add);
        }
    }

    private void moveTo(TopicPartition partition, long offset) {
        if (!partition.equals(assigned) || offset < lastAskedFor || offset > lastAskedFor + LONGEST_WALK) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, offset);
            fetched.clear();
            assigned = partition;
        }
        lastAskedFor = offset;
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
