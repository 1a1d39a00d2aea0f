package dev.payonce.topology.intake;

import dev.payonce.format.Envelope;
import dev.payonce.outbox.Decoded;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.registry.SchemaId;
import dev.payonce.topology.stage.ChargeFrom;
import dev.payonce.topology.stage.StageContext;
import dev.payonce.topology.stage.StageOutput;
import java.util.Optional;
import org.apache.kafka.streams.processor.api.Record;

/** Decodes a record and sends it on its way, whether it is new, was parked, or is a replay. */
public record Intake(StageContext shared, OutboxDecoder decoder, ChargeFrom chargeFrom) {
    /** Gives the schema that the record has to wait for, in which case nothing was sent. */
    Optional<SchemaId> take(Record<byte[], byte[]> record, Envelope.Source source, StageOutput out) {
        Decoded decoded =
                decoder.decode(record.key(), record.value(), record.headers(), chargeFrom.excludes(source.timestamp()));
        if (decoded instanceof Decoded.Event event) {
            out.route(new Envelope(
                    chargeFrom.deliveryOf(
                            event.event(),
                            event.snapshot(),
                            source.timestamp(),
                            shared.clock().millis()),
                    source));
        } else if (decoded instanceof Decoded.Skipped skipped) {
            shared.meters().skipped(skipped);
        } else if (decoded instanceof Decoded.Refused refused) {
            out.refuse(record, source, refused.refusal());
        } else if (decoded instanceof Decoded.AwaitingSchema awaiting) {
            return Optional.of(awaiting.schema());
        }
        return Optional.empty();
    }
}
