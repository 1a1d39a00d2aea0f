package dev.payonce.topology.ledger;

import dev.payonce.kafka.SetupException;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.Record;

/**
 * Commits one record through the Streams on the class path, with no broker, and sees whether {@link BeforeCommit} runs.
 * If it did not, an order's offset could be committed without its payment, and the order would be lost.
 */
public final class CommitHookProbe {
    private static final String PROBE = "commit-hook-probe";

    private CommitHookProbe() {}

    public static void verify(Supplier<BeforeCommit> hooks) {
        AtomicBoolean fired = new AtomicBoolean();
        Topology topology = new Topology()
                .addSource(PROBE, new ByteArrayDeserializer(), new ByteArrayDeserializer(), PROBE)
                .addProcessor("arm", () -> arming(() -> fired.set(true)), PROBE)
                .addStateStore(new BeforeCommit.Builder(hooks), "arm");
        Properties properties = new Properties();
        properties.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        try (TopologyTestDriver driver = new TopologyTestDriver(topology, properties)) {
            driver.createInputTopic(PROBE, new ByteArraySerializer(), new ByteArraySerializer())
                    .pipeInput(new byte[0]);
            if (!fired.get()) {
                throw new SetupException("This version of Kafka Streams commits without letting the ledger write its"
                        + " open payments first, so a crash would lose orders. Run PayOnce with the Kafka libraries"
                        + " in its own jar, and take any others off the class path.");
            }
        }
    }

    private static Processor<byte[], byte[], Void, Void> arming(Runnable action) {
        return new ContextualProcessor<>() {
            @Override
            public void process(Record<byte[], byte[]> record) {
                context().<BeforeCommit>getStateStore(BeforeCommit.NAME).run(action);
            }
        };
    }
}
