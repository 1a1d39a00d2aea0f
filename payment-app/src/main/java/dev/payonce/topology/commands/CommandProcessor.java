package dev.payonce.topology.commands;

import dev.payonce.eventuate.CommandDecoder;
import dev.payonce.eventuate.DecodedCommand;
import dev.payonce.format.Envelope;
import dev.payonce.outbox.Decoded;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.ReplyRequest;
import dev.payonce.topology.stage.ChargeFrom;
import dev.payonce.topology.stage.Stage;
import dev.payonce.topology.stage.StageContext;
import java.util.Optional;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Decodes the command channel. From here on, a command takes the way of an order event. */
public final class CommandProcessor extends Stage {
    private final CommandDecoder decoder;
    private final ChargeFrom chargeFrom;
    private final CommandOutput commands;

    public CommandProcessor(
            StageContext shared, CommandDecoder decoder, ChargeFrom chargeFrom, CommandOutput commands) {
        super(shared);
        this.decoder = decoder;
        this.chargeFrom = chargeFrom;
        this.commands = commands;
    }

    @Override
    protected void handle(Record<byte[], byte[]> record) {
        if (record.value() == null) {
            meters().skipped(Decoded.Skipped.as(Decoded.Skipped.Why.EMPTY));
            return;
        }
        RecordMetadata place = context().recordMetadata().orElseThrow();
        Envelope.Source source = new Envelope.Source(place.partition(), place.offset(), record.timestamp(), null);
        DecodedCommand command = decoder.decode(record.value(), chargeFrom.excludes(source.timestamp()));
        // The previous participant has answered these, and an orchestrator takes any reply for its present step's.
        ReplyRequest request = chargeFrom.excludes(source.timestamp()) ? null : command.request();
        Optional<Refusal> objection = request == null ? Optional.empty() : commands.objection(request);
        if (objection.isPresent()) {
            commands.refuse(record, source, objection.get(), out());
        } else if (command instanceof DecodedCommand.Understood understood) {
            LedgerInput.Delivery delivery =
                    chargeFrom.deliveryOf(understood.event(), /* snapshot= */ false, source.timestamp(), now());
            out().route(new Envelope(new LedgerInput.Command(delivery, request), source));
        } else if (command instanceof DecodedCommand.Refused refused) {
            commands.refuse(record, source, refused.refusal(), out());
            if (request != null) {
                LedgerInput unreadable = new LedgerInput.UnreadableCommand(
                        request, refused.refusal().reason());
                out().route(new Envelope(unreadable, source));
            }
        }
    }
}
