package dev.payonce.topology.intake;

import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Stops a partition at a record that cannot be read yet, and that nothing may overtake. One from before
 * {@code CHARGE_FROM} waits here for its schema: were it parked like any other, a later repeat could charge an order that
 * has been paid. One that a later release wrote waits for that release. Other partitions, and the payments that are open,
 * go on.
 */
public final class CutOverGate {
    static final Duration RETRY = Duration.ofMillis(500);

    private final Predicate<ConsumerRecord<byte[], byte[]>> mustWait;
    private final InstantSource clock;
    private final Set<TopicPartition> stopped = new HashSet<>();
    private long retryAt;

    public CutOverGate(Predicate<ConsumerRecord<byte[], byte[]>> mustWait, InstantSource clock) {
        this.mustWait = mustWait;
        this.clock = clock;
    }

    public ConsumerRecords<byte[], byte[]> around(
            Consumer<?, ?> consumer, Supplier<ConsumerRecords<byte[], byte[]>> poll) {
        if (stopped.isEmpty()) {
            return upToWaiting(consumer, poll.get());
        }
        if (clock.millis() >= retryAt) {
            stopped.clear();
        }
        // Streams pauses and resumes partitions too, so ours are paused for the poll alone.
        Set<TopicPartition> held = new HashSet<>(stopped);
        held.retainAll(consumer.assignment());
        held.removeAll(consumer.paused());
        consumer.pause(held);
        try {
            return upToWaiting(consumer, poll.get());
        } finally {
            held.retainAll(consumer.assignment());
            consumer.resume(held);
        }
    }

    private ConsumerRecords<byte[], byte[]> upToWaiting(
            Consumer<?, ?> consumer, ConsumerRecords<byte[], byte[]> polled) {
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> passed = new HashMap<>();
        Map<TopicPartition, OffsetAndMetadata> next = new HashMap<>(polled.nextOffsets());
        for (TopicPartition partition : polled.partitions()) {
            List<ConsumerRecord<byte[], byte[]>> records = polled.records(partition);
            int ready = 0;
            while (ready < records.size() && !mustWait.test(records.get(ready))) {
                ready++;
            }
            if (ready < records.size()) {
                OffsetAndMetadata waiting =
                        new OffsetAndMetadata(records.get(ready).offset());
                consumer.seek(partition, waiting);
                next.put(partition, waiting);
                stopped.add(partition);
                retryAt = clock.millis() + RETRY.toMillis();
            }
            if (ready > 0) {
                passed.put(partition, records.subList(0, ready));
            }
        }
        return new ConsumerRecords<>(passed, next);
    }
}
