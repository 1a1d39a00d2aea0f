package dev.payonce.topology;

import static org.awaitility.Awaitility.await;

import dev.payonce.format.RecordPointer;
import dev.payonce.kafka.InternalNames;
import dev.payonce.registry.FakeRegistry;
import dev.payonce.registry.RegistrySettings;
import dev.payonce.topology.intake.Rereader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.test.TestRecord;

/** A {@link TopologyRig} with a registry, and with topics that can be read again. */
public final class IntakeRig implements Rereader, AutoCloseable {
    public final TopologyRig rig;
    /** The records that retention has left, by topic and offset. */
    final Map<String, Map<Long, TestRecord<byte[], byte[]>>> topics = new HashMap<>();

    public final List<Integer> batchSizes = new ArrayList<>();
    public boolean brokerDown;
    private long nextOffset;

    public IntakeRig(Path stateDir, FakeRegistry registry, Consumer<TopologyRig.Setup> adjust) {
        TopologyRig.Setup setup = new TopologyRig.Setup();
        setup.registry = RegistrySettings.of("http://127.0.0.1:" + registry.port());
        setup.rereader = this;
        adjust.accept(setup);
        rig = new TopologyRig(stateDir, setup);
    }

    public void send(byte[] key, byte[] value, Headers headers, Instant at) {
        TestRecord<byte[], byte[]> record = new TestRecord<>(key, value, headers, at);
        topic(TopologyRig.KAFKA.ordersTopic()).put(nextOffset++, record);
        rig.pipe(TopologyRig.KAFKA.ordersTopic(), record);
    }

    public Map<Long, TestRecord<byte[], byte[]>> topic(String name) {
        return topics.computeIfAbsent(name, empty -> new HashMap<>());
    }

    public KeyValueStore<Bytes, byte[]> parked() {
        return rig.driver.getKeyValueStore(InternalNames.PARKED_RECORDS);
    }

    /** Runs until nothing is parked and the bank is asked nothing more. */
    public void drain() {
        await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .until(() -> {
                    rig.settle();
                    try (KeyValueIterator<Bytes, byte[]> left = parked().all()) {
                        return !left.hasNext();
                    }
                });
        rig.settle();
    }

    @Override
    public CompletableFuture<List<Reread>> read(List<RecordPointer> references) {
        batchSizes.add(references.size());
        return brokerDown
                ? CompletableFuture.failedFuture(new IllegalStateException("The broker is down"))
                : CompletableFuture.completedFuture(
                        references.stream().map(this::reread).toList());
    }

    private Reread reread(RecordPointer reference) {
        TestRecord<byte[], byte[]> held = topic(reference.partition().topic()).get(reference.offset());
        if (held == null) {
            return new Reread(reference, null);
        }
        var record =
                new ConsumerRecord<>(reference.partition().topic(), 0, reference.offset(), held.key(), held.value());
        held.headers().forEach(record.headers()::add);
        return new Reread(reference, record);
    }

    @Override
    public void rest() {}

    @Override
    public void close() {
        rig.close();
    }
}
