package dev.payonce.cli.reread;

import dev.payonce.outbox.Decoded;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.outbox.SchemaWait;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Refusal;
import dev.payonce.topology.stage.ChargeFrom;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Decodes a record as the service will, to say whether it is to be read again. */
public record Triage(
        OutboxDecoder decoder, ChargeFrom chargeFrom, Choice choice, Predicate<ConsumerRecord<?, ?>> hasLetter) {

    /** The {@code type} is as the record spells it, and is {@code mapped} if the settings make an order event of it. */
    record Finding(Verdict verdict, @Nullable String type, boolean mapped) {}

    static long timeOf(ConsumerRecord<?, ?> record) {
        return Math.max(record.timestamp(), 0);
    }

    boolean isOld(ConsumerRecord<?, ?> record) {
        return chargeFrom.excludes(timeOf(record));
    }

    Finding of(ConsumerRecord<byte[], byte[]> record) {
        Decoded decoded = decode(record);
        if (decoded instanceof Decoded.Skipped skipped) {
            return unmapped(skipped.type());
        }
        // A value that cannot be parsed may still have its type in a header.
        Optional<OutboxDecoder.Contents> contents = decoder.contentsOf(record.key(), record.value(), record.headers())
                .or(() -> decoder.contentsOf(null, null, record.headers()).filter(headers -> headers.type() != null));
        String type = contents.map(OutboxDecoder.Contents::type).orElse(null);
        if (decoded instanceof Decoded.Refused refused
                && refused.refusal().reason() == Refusal.Reason.UNKNOWN_EVENT_TYPE) {
            return unmapped(type);
        }
        // One whose type cannot be told may be meant. Reading it again is harmless, and leaving it out may lose an
        // order.
        boolean chosen = type != null ? choice.names(type) : contents.isEmpty() && !hasLetter.test(record);
        return new Finding(chosen ? verdictOn(record, decoded) : Verdict.NOT_CHOSEN, type, true);
    }

    private Finding unmapped(@Nullable String type) {
        return new Finding(type != null && choice.names(type) ? Verdict.UNMAPPED : Verdict.NOT_CHOSEN, type, false);
    }

    private Verdict verdictOn(ConsumerRecord<byte[], byte[]> record, Decoded decoded) {
        // Whatever the period is: an old event gets no dead letter, and without it a repeat would be charged.
        if (decoded instanceof Decoded.Event && isOld(record)) {
            return Verdict.OLD;
        } else if (!choice.spans(timeOf(record))) {
            return Verdict.OUTSIDE;
        } else if (hasLetter.test(record)) {
            return Verdict.HAS_LETTER;
        } else if (decoded instanceof Decoded.Event event) {
            return event.event() instanceof OrderEvent.Created ? Verdict.ORDER : Verdict.SEQUEL;
        }
        return Verdict.REFUSED;
    }

    private Decoded decode(ConsumerRecord<byte[], byte[]> record) {
        return SchemaWait.require(() -> decoder.decode(record.key(), record.value(), record.headers(), isOld(record)));
    }
}
