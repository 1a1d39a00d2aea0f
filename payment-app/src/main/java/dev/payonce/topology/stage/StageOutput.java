package dev.payonce.topology.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.deadletters.DeadLetterBuilder;
import dev.payonce.format.Envelope;
import dev.payonce.format.EnvelopeFormat;
import dev.payonce.format.RecordPointer;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Outcome;
import dev.payonce.payment.Refusal;
import dev.payonce.topology.stage.Outgoing.Destination;
import java.util.Objects;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a stage can write. Records bear the present time, not the order's, or retention could remove the
 * answer to an old order at once.
 */
public record StageOutput(StageContext shared, ProcessorContext<byte[], Outgoing> context, Pacing pace) {
    /** Sends an input towards the ledger, through deduplication if {@link Routing} says so. */
    public void route(Envelope envelope) {
        shared.meters().event(shared.clock().millis());
        String id = Routing.deduplicationKey(envelope);
        if (id == null) {
            toLedger(envelope);
        } else {
            forward(Destination.DEDUPLICATION, id.getBytes(UTF_8), EnvelopeFormat.write(envelope), new RecordHeaders());
        }
    }

    public void toLedger(Envelope envelope) {
        byte[] key = envelope.input().orderId().getBytes(UTF_8);
        forward(Destination.LEDGER, key, EnvelopeFormat.write(envelope), new RecordHeaders());
    }

    public void park(RecordPointer pointer) {
        forward(Destination.REFERENCES, pointer.key(), pointer.toBytes(), new RecordHeaders());
        shared.meters().parked();
    }

    public void toSaga(Outcome outcome) {
        Headers headers = new RecordHeaders();
        byte[] value = shared.outcomes().encode(outcome, headers);
        forward(Destination.SAGA, outcome.orderId().getBytes(UTF_8), value, headers);
        shared.meters().outcome(outcome);
    }

    /** Dead-letters a delivery, as its event in the routed shape. */
    public void refuse(Envelope envelope, Refusal refusal) {
        LedgerInput.Delivery delivery = (LedgerInput.Delivery) envelope.input();
        refuse(DeadLetterBuilder.routed(delivery), Objects.requireNonNull(envelope.source()), refusal);
    }

    /** Dead-letters a record, unless it is the replay of one that already says the same. */
    public void refuse(Record<byte[], byte[]> original, Envelope.Source source, Refusal refusal) {
        if (source.replayOf() != refusal.reason()) {
            toDeadLetters(shared.deadLetters().letter(original, source, refusal), refusal);
        }
    }

    public void toDeadLetters(Record<byte[], byte[]> letter, Refusal refusal) {
        forward(Destination.DEAD_LETTERS, letter.key(), letter.value(), letter.headers());
        shared.meters().deadLetter(refusal.reason());
    }

    public void toReplyChannel(String topic, Record<byte[], byte[]> reply) {
        pace.worked();
        context.forward(reply.withValue(new Outgoing(Destination.REPLIES, reply.value(), topic)));
    }

    private void forward(Destination destination, byte @Nullable [] key, byte @Nullable [] value, Headers headers) {
        pace.worked();
        context.forward(new Record<>(
                key, new Outgoing(destination, value), shared.clock().millis(), headers));
    }
}
