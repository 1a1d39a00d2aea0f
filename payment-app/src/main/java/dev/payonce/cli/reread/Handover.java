package dev.payonce.cli.reread;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.payonce.format.RecordPointer;
import dev.payonce.kafka.InternalNames;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
import dev.payonce.kafka.TopicWriter;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Bytes;

/**
 * Gives the service pointers, and waits until it has taken their records in. The changelog of {@code parked-records}
 * tells: a pointer is deleted there in the transaction that sends its record on.
 */
final class Handover implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration PAUSE = Duration.ofMillis(20);

    private final TopicPartition changelog;
    private final TopicWriter references;
    private final TopicReader reader;

    Handover(KafkaSettings kafka) {
        this.changelog = new TopicPartition(kafka.changelogTopic(InternalNames.PARKED_RECORDS), 0);
        this.references = new TopicWriter(kafka, kafka.referencesTopic());
        this.reader = new TopicReader(kafka);
    }

    void of(List<RecordPointer> pointers) {
        Set<Bytes> waiting = new HashSet<>();
        pointers.forEach(pointer -> waiting.add(Bytes.wrap(pointer.key())));
        long from = reader.end(changelog);
        references.write(pointers, RecordPointer::key, RecordPointer::toBytes);
        Stopwatch sinceProgress = Stopwatch.createStarted();
        while (!waiting.isEmpty()) {
            if (sinceProgress.elapsed().compareTo(PATIENCE) > 0) {
                throw new IllegalArgumentException(
                        "The service has taken no record for a minute. Its /healthcheck says why. Run this again once it is well.");
            }
            Uninterruptibles.sleepUninterruptibly(PAUSE);
            long end = reader.end(changelog);
            reader.scan(changelog, from, end, change -> {
                if (change.value() == null && waiting.remove(Bytes.wrap(change.key()))) {
                    sinceProgress.reset().start();
                }
            });
            from = end;
        }
    }

    @Override
    public void close() {
        references.close();
        reader.close();
    }
}
