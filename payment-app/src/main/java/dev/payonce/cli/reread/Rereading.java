package dev.payonce.cli.reread;

import dev.payonce.format.Envelope;
import dev.payonce.format.RecordPointer;
import dev.payonce.kafka.ConsumerGroup;
import dev.payonce.kafka.ConsumerGroup.Position;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
import dev.payonce.kafka.Topics;
import dev.payonce.runtime.InputDigest;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;

/** One run of {@code reread}. It goes over the topics once to count and once for each verdict, so it holds one chunk at most. */
public final class Rereading implements AutoCloseable {
    private static final int CHUNK = 10_000;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final KafkaSettings kafka;
    private final InputDigest settings;
    private final Triage triage;
    private final PrintStream out;
    private final ConsumerGroup service;
    private final TopicReader reader;
    private final Survey survey = new Survey();
    private final List<RecordPointer> chunk = new ArrayList<>();
    private List<Position> positions = List.of();
    private long taken;

    public Rereading(KafkaSettings kafka, InputDigest settings, Triage triage, PrintStream out) {
        this.kafka = kafka;
        this.settings = settings;
        this.triage = triage;
        this.out = out;
        this.service = new ConsumerGroup(kafka, PATIENCE);
        this.reader = new TopicReader(kafka);
    }

    public void run(boolean dryRun) {
        // Asked before the positions, so that all beyond them is read under these settings.
        Optional<String> objection = objection();
        positions = ask(() -> service.positions(kafka.ordersTopics(), service.committed()));
        if (positions.isEmpty()) {
            throw new IllegalArgumentException(Topics.missing(kafka.ordersTopics()));
        }
        scan(record -> survey.add(record, triage.of(record)));
        survey.printTypes(out);
        survey.printRemoved(positions, out);
        if (triage.choice().types().isEmpty()) {
            out.println("Nothing was changed. Name the types to read again with --type.");
            return;
        }
        survey.requireChosenTypesMapped();
        survey.printVerdicts(out);
        List<Verdict> rounds = Stream.of(Verdict.values())
                .filter(verdict -> verdict.handedOver && survey.count(verdict) > 0)
                .toList();
        long total = rounds.stream().mapToLong(survey::count).sum();
        if (dryRun || total == 0) {
            out.printf("Would reread %d. Nothing was changed.%n", total);
            objection.ifPresent(out::println);
            return;
        }
        refuseIf(objection);
        try (Handover handover = new Handover(kafka)) {
            rounds.forEach(verdict -> handOver(verdict, handover, total));
        }
    }

    private void handOver(Verdict verdict, Handover handover, long total) {
        scan(record -> {
            if ((verdict != Verdict.OLD || triage.isOld(record))
                    && triage.of(record).verdict() == verdict) {
                chunk.add(RecordPointer.to(
                        record.topic(),
                        new Envelope.Source(record.partition(), record.offset(), Triage.timeOf(record), null)));
            }
            if (chunk.size() == CHUNK) {
                flush(handover, total);
            }
        });
        if (!chunk.isEmpty()) {
            flush(handover, total);
        }
    }

    private void flush(Handover handover, long total) {
        handover.of(chunk);
        // An instance with other settings may have joined, and skipped them again.
        refuseIf(objection());
        taken += chunk.size();
        chunk.clear();
        out.printf("The service has reread %d of %d.%n", taken, total);
    }

    private void scan(Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
        positions.forEach(at -> reader.scan(at.partition(), at.start(), Math.min(at.next(), at.stable()), visitor));
    }

    private Optional<String> objection() {
        List<String> members = ask(service::clientIds);
        if (members.isEmpty()) {
            return Optional.of("No instance of " + kafka.applicationId()
                    + " is running. Start the service with these settings, and run this again.");
        }
        return members.stream().allMatch(settings::isShownBy)
                ? Optional.empty()
                : Optional.of(
                        "An instance runs with other input settings or another CHARGE_FROM than this command. Restart every instance with the new"
                                + " settings, and run this again with the same variables and the same jar.");
    }

    private static void refuseIf(Optional<String> objection) {
        if (objection.isPresent()) {
            throw new IllegalArgumentException(objection.get());
        }
    }

    private static <T> T ask(Callable<T> question) {
        try {
            return question.call();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (Exception e) {
            throw new KafkaException(e);
        }
    }

    @Override
    public void close() {
        reader.close();
        service.close();
    }
}
