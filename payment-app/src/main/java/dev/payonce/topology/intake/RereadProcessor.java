package dev.payonce.topology.intake;

import dev.payonce.deadletters.DeadLetter;
import dev.payonce.format.Envelope;
import dev.payonce.format.RecordPointer;
import dev.payonce.kafka.InternalNames;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.Refusal.Reason;
import dev.payonce.topology.intake.Rereader.Reread;
import dev.payonce.topology.stage.Outgoing;
import dev.payonce.topology.stage.Stage;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes in the records that references name: those that waited for their schema, dead letters that are replayed, and
 * skipped records that are reread. A reference leaves the store in the transaction that sends its record on.
 */
public final class RereadProcessor extends Stage {
    private static final Logger LOG = LoggerFactory.getLogger(RereadProcessor.class);
    private static final Refusal REMOVED = new Refusal(
            Reason.UNREADABLE,
            "The orders topic dropped this record before it could be read again. Send its outbox row again,"
                    + " and raise that topic's retention.ms.");

    private record Reading(RecordPointer first, CompletableFuture<List<Reread>> batch) {}

    private final Intake intake;
    private final Rereader rereader;
    private final String deadLetterTopic;

    @SuppressWarnings("NullAway.Init")
    private ParkedRecords parked;

    private @Nullable Reading reading;

    public RereadProcessor(Intake intake, Rereader rereader, String deadLetterTopic) {
        super(intake.shared());
        this.intake = intake;
        this.rereader = rereader;
        this.deadLetterTopic = deadLetterTopic;
    }

    @Override
    protected void start(ProcessorContext<byte[], Outgoing> context) {
        parked = new ParkedRecords(context.getStateStore(InternalNames.PARKED_RECORDS), intake.decoder()::awaits);
    }

    @Override
    protected void handle(Record<byte[], byte[]> record) {
        parked.put(RecordPointer.read(record.value()));
    }

    @Override
    protected void tick() {
        if (reading != null && reading.batch().isDone()) {
            finish(reading);
            reading = null;
        }
        if (reading == null) {
            List<RecordPointer> ready = parked.nextReady(now());
            if (!ready.isEmpty()) {
                reading = new Reading(ready.get(0), rereader.read(ready));
            } else if (!parked.isInPass()) {
                rereader.rest();
            }
        }
    }

    @Override
    public boolean awaitsAnswers() {
        return parked.isInPass();
    }

    @Override
    protected void stop() {
        reading = null;
        rereader.rest();
    }

    private void finish(Reading done) {
        List<Reread> batch;
        try {
            batch = done.batch().join();
        } catch (CompletionException e) {
            LOG.warn("Cannot read {} again yet: {}", done.first().partition(), String.valueOf(e.getCause()));
            parked.skipPartitionOf(done.first(), now());
            return;
        }
        batch.forEach(this::take);
        parked.continueAfter(batch.get(batch.size() - 1).pointer());
    }

    /** Takes the topic from the record, because ORDERS_TOPIC may have changed since the pointer was written. */
    private Envelope.Source sourceOf(Reread reread) {
        String topic = reread.pointer().partition().topic();
        Envelope.Source first = reread.pointer().source();
        return intake.sourceOf(
                topic.equals(deadLetterTopic) && reread.record() != null
                        ? DeadLetter.sourceTopicIn(reread.record().headers())
                        : topic,
                first.partition(),
                first.offset(),
                first.timestamp(),
                first.replayOf());
    }

    private void take(Reread reread) {
        RecordPointer pointer = reread.pointer();
        ConsumerRecord<byte[], byte[]> found = reread.record();
        if (found != null) {
            intake.take(new Record<>(found.key(), found.value(), 0, found.headers()), sourceOf(reread), out())
                    .ifPresentOrElse(schema -> parked.put(pointer.awaiting(schema)), () -> parked.remove(pointer));
            return;
        }
        if (pointer.source().replayOf() == null) {
            out().refuse(new Record<>(null, null, 0), sourceOf(reread), REMOVED);
        } else {
            LOG.warn("Cannot replay {} at offset {}: the topic has dropped it", pointer.partition(), pointer.offset());
        }
        parked.remove(pointer);
    }
}
