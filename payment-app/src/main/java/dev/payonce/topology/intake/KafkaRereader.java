package dev.payonce.topology.intake;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.payonce.format.RecordPointer;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Rereads from Kafka. It holds a thread and a consumer only while there is something to read. */
public final class KafkaRereader implements Rereader {
    private static final int BATCH_BYTES = 8 << 20;

    private final KafkaSettings kafka;
    private @Nullable Worker worker;

    public KafkaRereader(KafkaSettings kafka) {
        this.kafka = kafka;
    }

    @Override
    public CompletableFuture<List<Reread>> read(List<RecordPointer> pointers) {
        Worker busy = worker == null ? new Worker() : worker;
        worker = busy;
        return CompletableFuture.supplyAsync(() -> busy.read(pointers), busy.thread);
    }

    @Override
    public void rest() {
        if (worker != null) {
            worker.thread.execute(worker::close);
            worker.thread.shutdown();
            worker = null;
        }
    }

    private final class Worker {
        final ExecutorService thread = Executors.newSingleThreadExecutor(new ThreadFactoryBuilder()
                .setNameFormat("payonce-reread")
                .setDaemon(true)
                .build());
        private @Nullable TopicReader reader;

        List<Reread> read(List<RecordPointer> pointers) {
            if (reader == null) {
                // Only committed records are ever referenced, so no open transaction need hold this up.
                reader = new TopicReader(kafka, IsolationLevel.READ_UNCOMMITTED);
            }
            TopicPartition partition = pointers.get(0).partition();
            long end = reader.end(partition);
            List<Reread> batch = new ArrayList<>();
            long bytes = 0;
            for (Iterator<RecordPointer> next = pointers.iterator(); next.hasNext() && bytes < BATCH_BYTES; ) {
                RecordPointer pointer = next.next();
                ConsumerRecord<byte[], byte[]> record =
                        reader.first(partition, pointer.offset(), Math.min(pointer.offset() + 1, end));
                boolean same = record != null && Math.max(record.timestamp(), 0) == pointer.timestamp();
                batch.add(new Reread(pointer, same ? record : null));
                bytes += record == null ? 0 : record.serializedKeySize() + record.serializedValueSize();
            }
            return batch;
        }

        void close() {
            if (reader != null) {
                reader.close();
            }
        }
    }
}
