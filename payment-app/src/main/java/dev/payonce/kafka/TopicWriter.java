package dev.payonce.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;

/** Writes to one topic from outside Streams. Calls block, and throw a {@code KafkaException} if they cannot. */
public final class TopicWriter implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 8_000;

    private final String topic;
    private final Producer<byte[], byte[]> producer;

    /** Throws if there is no such topic: under a wrong APPLICATION_ID, a producer would make one that nobody reads. */
    public TopicWriter(KafkaSettings kafka, String topic) {
        try (TopicReader reader = new TopicReader(kafka)) {
            reader.partitions(topic);
        }
        Map<String, Object> properties = kafka.clientProperties(StreamsConfig.PRODUCER_PREFIX);
        properties.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, PATIENCE_MILLIS);
        properties.put(ProducerConfig.LINGER_MS_CONFIG, 0);
        properties.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
        properties.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
        this.topic = topic;
        this.producer = new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Returns once the broker has a record for each item. */
    public <T> void write(List<T> items, Function<T, byte @Nullable []> key, Function<T, byte[]> value) {
        write(null, items, key, value);
    }

    /** The same, to one partition; with none, each key picks its own. */
    public <T> void write(
            @Nullable Integer partition, List<T> items, Function<T, byte @Nullable []> key, Function<T, byte[]> value) {
        List<Future<RecordMetadata>> acknowledgements = items.stream()
                .map(item -> producer.send(new ProducerRecord<>(topic, partition, key.apply(item), value.apply(item))))
                .toList();
        try {
            for (Future<RecordMetadata> acknowledgement : acknowledgements) {
                acknowledgement.get();
            }
        } catch (ExecutionException e) {
            throw new KafkaException("Cannot write to " + topic, e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
