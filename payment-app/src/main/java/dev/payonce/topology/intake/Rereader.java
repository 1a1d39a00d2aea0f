package dev.payonce.topology.intake;

import dev.payonce.format.RecordPointer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Reads referenced records again, off the stream thread. */
public interface Rereader {
    /** What a reference led to: its record, or null if that is no longer there. */
    record Reread(RecordPointer pointer, @Nullable ConsumerRecord<byte[], byte[]> record) {}

    /** Reads records of one partition, in order: the first, and as many more as fit a bounded amount of memory. */
    CompletableFuture<List<Reread>> read(List<RecordPointer> pointers);

    /** Frees what reading took. A later read takes it again. */
    void rest();
}
