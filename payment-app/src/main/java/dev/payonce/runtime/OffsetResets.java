package dev.payonce.runtime;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.InvalidOffsetException;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Does what {@code auto.offset.reset=earliest} would, but leaves no offsets of an input topic behind until they are on
 * record.
 *
 * @param recordGaps takes the offsets that are gone, and gives the first that is left in each partition of the inputs
 */
record OffsetResets(Collection<String> inputs, UnaryOperator<Map<TopicPartition, Long>> recordGaps) {
    private static final Logger LOG = LoggerFactory.getLogger(OffsetResets.class);

    static Map<String, Object> leftToUs(Map<String, Object> consumerConfig) {
        Map<String, Object> config = new HashMap<>(consumerConfig);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        return config;
    }

    ConsumerRecords<byte[], byte[]> around(Consumer<?, ?> consumer, Supplier<ConsumerRecords<byte[], byte[]>> poll) {
        try {
            return poll.get();
        } catch (InvalidOffsetException lost) {
            if (lost instanceof LogTruncationException truncated
                    && !truncated.divergentOffsets().isEmpty()) {
                truncated.divergentOffsets().forEach(consumer::seek);
            } else {
                reset(consumer, lost);
            }
            return ConsumerRecords.empty();
        }
    }

    private void reset(Consumer<?, ?> consumer, InvalidOffsetException lost) {
        Map<TopicPartition, Long> starts = Map.of();
        if (lost.partitions().stream().map(TopicPartition::topic).anyMatch(inputs::contains)) {
            try {
                starts = recordGaps.apply(
                        lost instanceof OffsetOutOfRangeException gone ? gone.offsetOutOfRangePartitions() : Map.of());
            } catch (InterruptException stopping) {
                throw stopping;
            } catch (KafkaException untilNextPoll) {
                LOG.warn("{} wait until the bookmark topic can be used", lost.partitions(), untilNextPoll);
                return;
            }
        }
        for (TopicPartition partition : lost.partitions()) {
            // Not simply to the beginning, which may have moved on since it was recorded.
            Long start = starts.get(partition);
            if (start == null) {
                consumer.seekToBeginning(List.of(partition));
            } else {
                consumer.seek(partition, start);
            }
        }
    }
}
