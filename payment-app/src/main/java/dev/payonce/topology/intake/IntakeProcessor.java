package dev.payonce.topology.intake;

import dev.payonce.format.Envelope;
import dev.payonce.format.RecordPointer;
import dev.payonce.topology.stage.Stage;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Decodes the orders topics. It keeps no state, so they and their partition counts are free to change. */
public final class IntakeProcessor extends Stage {
    private final Intake intake;

    public IntakeProcessor(Intake intake) {
        super(intake.shared());
        this.intake = intake;
    }

    @Override
    protected void handle(Record<byte[], byte[]> record) {
        RecordMetadata place = context().recordMetadata().orElseThrow();
        Envelope.Source source =
                intake.sourceOf(place.topic(), place.partition(), place.offset(), record.timestamp(), null);
        meters().received();
        intake.take(record, source, out())
                .ifPresent(schema ->
                        out().park(RecordPointer.to(place.topic(), source).awaiting(schema)));
    }
}
