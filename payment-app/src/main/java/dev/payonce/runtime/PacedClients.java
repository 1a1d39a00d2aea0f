package dev.payonce.runtime;

import dev.payonce.topology.intake.CutOverGate;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaClientSupplier;

/** Kafka's own clients, except that the main consumer waits as long as the {@link CommitPacer} says, behind a gate. */
record PacedClients(
        CommitPacer pace, Supplier<CutOverGate> gates, OffsetResets resets, InputDigest input, Runnable afterJoining)
        implements KafkaClientSupplier {
    @Override
    public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
        CutOverGate gate = gates.get();
        return new KafkaConsumer<>(
                OffsetResets.leftToUs(input.showIn(config)), new ByteArrayDeserializer(), new ByteArrayDeserializer()) {
            private int generation = -1;

            @Override
            public ConsumerRecords<byte[], byte[]> poll(Duration idle) {
                CommitPacer.OfThread thread = pace.ofThisThread();
                Duration wait = idle.isZero() ? idle : thread.pollWait(idle);
                ConsumerRecords<byte[], byte[]> records =
                        gate.around(this, () -> resets.around(this, () -> super.poll(wait)));
                if (generation != groupMetadata().generationId()) {
                    generation = groupMetadata().generationId();
                    afterJoining.run();
                }
                thread.polled(records.count());
                return records;
            }
        };
    }

    @Override
    public Consumer<byte[], byte[]> getRestoreConsumer(Map<String, Object> config) {
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    @Override
    public Consumer<byte[], byte[]> getGlobalConsumer(Map<String, Object> config) {
        return getRestoreConsumer(config);
    }

    @Override
    public Producer<byte[], byte[]> getProducer(Map<String, Object> config) {
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    @Override
    public Admin getAdmin(Map<String, Object> config) {
        return Admin.create(config);
    }
}
