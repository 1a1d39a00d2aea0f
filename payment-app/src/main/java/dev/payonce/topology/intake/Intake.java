package dev.payonce.topology.intake;

import dev.payonce.format.Envelope;
import dev.payonce.outbox.Decoded;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.payment.Refusal;
import dev.payonce.registry.SchemaId;
import dev.payonce.topology.stage.ChargeFrom;
import dev.payonce.topology.stage.StageContext;
import dev.payonce.topology.stage.StageOutput;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Decodes a record and sends it on its way, whether it is new, was parked, or is a replay. */
public record Intake(
        StageContext shared,
        OutboxDecoder decoder,
        ChargeFrom chargeFrom,
        TakeOver takeOver,
        List<String> ordersTopics) {
    /** Names the topic, unless it is the only one. */
    Envelope.Source sourceOf(
            String topic, int partition, long offset, long timestamp, Refusal.@Nullable Reason replayOf) {
        boolean only = ordersTopics.size() == 1 && ordersTopics.get(0).equals(topic);
        return new Envelope.Source(only ? null : topic, partition, offset, timestamp, replayOf);
    }

    /** Gives the schema that the record has to wait for, in which case nothing was sent. */
    Optional<SchemaId> take(Record<byte[], byte[]> record, Envelope.Source source, StageOutput out) {
        Decoded decoded =
                decoder.decode(record.key(), record.value(), record.headers(), chargeFrom.excludes(source.timestamp()));
        long now = shared.clock().millis();
        if (decoded instanceof Decoded.Event event) {
            // Like a snapshot, resending reads the table, which may hold rows that another system has charged.
            boolean fromTable = event.snapshot() || takeOver.isResentFromBefore(record.headers());
            out.route(new Envelope(chargeFrom.deliveryOf(event.event(), fromTable, source.timestamp(), now), source));
        } else if (decoded instanceof Decoded.Skipped skipped) {
            shared.meters().skipped(skipped);
            if (skipped.type() != null) {
                shared.meters().skippedType(skipped.type(), decoder.ignores(skipped.type()), now);
            }
        } else if (decoded instanceof Decoded.Refused refused) {
            shared.meters().undecodable(refused.refusal().reason(), now);
            out.refuse(record, source, refused.refusal());
        } else if (decoded instanceof Decoded.AwaitingSchema awaiting) {
            return Optional.of(awaiting.schema());
        }
        return Optional.empty();
    }
}
