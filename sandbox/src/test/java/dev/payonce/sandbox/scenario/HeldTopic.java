package dev.payonce.sandbox.scenario;

import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Keeps the service from reading what is written to a topic from now on, as a dead instance's open transaction does: a
 * {@code read_committed} reader stops in front of it. Closing aborts the transaction, and leaves nothing to be read.
 */
final class HeldTopic implements AutoCloseable {

    private static final int LONGEST_HOLD_MILLIS = 600_000;

    private final KafkaProducer<byte[], byte[]> producer;

    @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the abort.
    HeldTopic(String bootstrapServers, String topic) {
        producer = new KafkaProducer<>(
                Map.of(
                        ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers,
                        ProducerConfig.TRANSACTIONAL_ID_CONFIG, "hold-" + topic,
                        ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, LONGEST_HOLD_MILLIS),
                new ByteArraySerializer(),
                new ByteArraySerializer());
        producer.initTransactions();
        producer.beginTransaction();
        producer.partitionsFor(topic)
                .forEach(partition ->
                        producer.send(new ProducerRecord<>(topic, partition.partition(), null, new byte[0])));
        producer.flush();
    }

    @Override
    public void close() {
        try (producer) {
            producer.abortTransaction();
        }
    }
}
