package dev.payonce.cli.takeover;

import com.google.common.base.Stopwatch;
import dev.payonce.format.EnvelopeFormat;
import dev.payonce.kafka.ConsumerGroup;
import dev.payonce.kafka.ConsumerGroup.Position;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
import dev.payonce.payment.LedgerInput;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;

/** The part of the ledger's log that the service has yet to read. */
final class LogBacklog implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration PAUSE = Duration.ofMillis(200);

    private final KafkaSettings kafka;
    private final ConsumerGroup group;

    LogBacklog(KafkaSettings kafka) {
        this.kafka = kafka;
        this.group = new ConsumerGroup(kafka, PATIENCE);
    }

    /** False before the application has been set up. */
    boolean exists() throws InterruptedException {
        return !positions().isEmpty();
    }

    void forEachImport(Consumer<LedgerInput.Import> visitor) throws InterruptedException {
        scan((waiting, record) -> visitor.accept(waiting));
    }

    /** Waits until the service has read the imports that the log now holds, or has read none for a while. */
    void awaitImportsRead() throws InterruptedException {
        Map<Integer, Long> ends = new HashMap<>();
        scan((waiting, record) -> ends.put(record.partition(), record.offset() + 1));
        long least = Long.MAX_VALUE;
        Stopwatch sinceProgress = Stopwatch.createStarted();
        while (least > 0 && sinceProgress.elapsed().compareTo(PATIENCE) < 0) {
            Thread.sleep(PAUSE.toMillis());
            long left = positions().stream()
                    .mapToLong(
                            at -> Math.max(0, ends.getOrDefault(at.partition().partition(), 0L) - at.next()))
                    .sum();
            if (left < least) {
                least = left;
                sinceProgress.reset().start();
            }
        }
    }

    @Override
    public void close() {
        group.close();
    }

    private void scan(BiConsumer<LedgerInput.Import, ConsumerRecord<?, ?>> visitor) throws InterruptedException {
        try (TopicReader reader = new TopicReader(kafka)) {
            for (Position position : positions()) {
                reader.scan(position.partition(), position.next(), position.stable(), record -> {
                    if (EnvelopeFormat.read(record.value()).input() instanceof LedgerInput.Import waiting) {
                        visitor.accept(waiting, record);
                    }
                });
            }
        }
    }

    private List<Position> positions() throws InterruptedException {
        try {
            return group.positions(List.of(kafka.ledgerTopic()), group.committed());
        } catch (ExecutionException e) {
            throw new KafkaException(e.getCause());
        }
    }
}
