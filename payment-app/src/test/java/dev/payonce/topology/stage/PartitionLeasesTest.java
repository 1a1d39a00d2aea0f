package dev.payonce.topology.stage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.apache.kafka.streams.processor.api.Processor;
import org.junit.jupiter.api.Test;

class PartitionLeasesTest {
    private final PartitionLeases ownership = new PartitionLeases();
    private final Processor<byte[], byte[], byte[], Outgoing> stage = ownership.of(record -> {});

    @Test
    void aPartitionIsReadOnlyWhileItsProcessorRuns() {
        assertThatThrownBy(() -> ownership.read(0, lease -> "read")).isInstanceOf(NoOwnerException.class);
        stage.init(new MockProcessorContext<>());
        assertThat(ownership.<String>read(0, lease -> "read")).isEqualTo("read");
        stage.close();
        assertThatThrownBy(() -> ownership.read(0, lease -> "read")).isInstanceOf(NoOwnerException.class);
    }

    @Test
    void closingTellsAReaderToStopAndWaitsForIt() throws Exception {
        stage.init(new MockProcessorContext<>());
        Thread closing = new Thread(stage::close);
        ownership.read(0, lease -> {
            closing.start();
            await().until(() -> closing.getState() == Thread.State.WAITING);
            return assertThatThrownBy(lease::check).isInstanceOf(NoOwnerException.class);
        });
        await().until(() -> !closing.isAlive());
    }
}
