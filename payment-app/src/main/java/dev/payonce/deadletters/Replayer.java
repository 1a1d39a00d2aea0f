package dev.payonce.deadletters;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.payonce.format.RecordPointer;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.LedgerLog;
import dev.payonce.kafka.TopicWriter;
import dev.payonce.payment.LedgerInput;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * Asks the service to try dead letters again, with the settings that it runs with. Asking twice is safe. Each call
 * blocks until the requests are in Kafka, tells {@code progress} how many are, and throws a {@code KafkaException} if it
 * cannot. Letters that are not from the orders topic are left out. Thread-safe.
 */
public record Replayer(KafkaSettings kafka) {
    private static final int CHUNK = 10_000;

    /** The replay of a snapshot row changes nothing: that takes {@link #release}. */
    public void replay(List<DeadLetter> letters, IntConsumer progress) {
        send(letters, DeadLetter::pointer, progress);
    }

    /** Decodes the records on the orders topic afresh, where a dead letter holds an event that wrong settings decoded. */
    public void replayFromSource(List<DeadLetter> letters, IntConsumer progress) {
        send(letters, DeadLetter::pointerToSource, progress);
    }

    /** Has the orders of these snapshot rows charged, on the operator's word that nobody else has. */
    public void release(List<DeadLetter> snapshotRows, IntConsumer progress) {
        if (snapshotRows.stream().anyMatch(letter -> letter.orderId() == null)) {
            throw new IllegalArgumentException("Only a snapshot_row can be released");
        }
        long now = Instant.now().toEpochMilli();
        inChunks(
                snapshotRows,
                progress,
                chunk -> new LedgerLog(kafka)
                        .append(chunk.stream()
                                .map(letter -> new LedgerInput.OperatorRequest(
                                        requireNonNull(letter.orderId()), LedgerInput.Action.RELEASE, 0, "", now))
                                .toList()));
    }

    private void send(List<DeadLetter> letters, Function<DeadLetter, RecordPointer> pointer, IntConsumer progress) {
        try (TopicWriter writer = new TopicWriter(kafka, kafka.referencesTopic())) {
            inChunks(
                    letters,
                    progress,
                    chunk -> writer.write(
                            chunk.stream().map(pointer).toList(), RecordPointer::key, RecordPointer::toBytes));
        }
    }

    private void inChunks(List<DeadLetter> letters, IntConsumer progress, Consumer<List<DeadLetter>> write) {
        List<DeadLetter> ours = letters.stream()
                .filter(letter -> letter.isFromOrdersTopic(kafka))
                .toList();
        int written = 0;
        for (List<DeadLetter> chunk : Lists.partition(ours, CHUNK)) {
            write.accept(chunk);
            written += chunk.size();
            progress.accept(written);
        }
    }
}
