package dev.payonce.topology.dedup;

import dev.payonce.format.Envelope;
import dev.payonce.format.EnvelopeFormat;
import dev.payonce.format.ProcessedEvent;
import dev.payonce.kafka.InternalNames;
import dev.payonce.topology.stage.Outgoing;
import dev.payonce.topology.stage.Stage;
import dev.payonce.topology.stage.StageContext;
import java.time.Duration;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** Lets each event id through once, by the {@code processed-events} store. */
public final class DeduplicationProcessor extends Stage {

    private static final Duration SWEEP_INTERVAL = Duration.ofSeconds(5);
    private static final int SMALLEST_SWEEP = 200;

    @SuppressWarnings("NullAway.Init")
    private KeyValueStore<Bytes, byte[]> seen;

    private @Nullable Bytes sweepFrom;
    private int addedSinceSweep;

    public DeduplicationProcessor(StageContext shared) {
        super(shared);
    }

    @Override
    protected void start(ProcessorContext<byte[], Outgoing> context) {
        seen = context.getStateStore(InternalNames.PROCESSED_EVENTS);
        context.schedule(SWEEP_INTERVAL, PunctuationType.WALL_CLOCK_TIME, ignored -> sweep());
    }

    @Override
    protected void handle(Record<byte[], byte[]> record) {
        Envelope envelope = EnvelopeFormat.read(record.value());
        Bytes eventId = Bytes.wrap(record.key());
        switch (Deduplication.admit(envelope.input(), now(), seen.get(eventId), mark -> seen.put(eventId, mark))) {
            case NEW -> {
                addedSinceSweep++;
                out().toLedger(envelope);
            }
            case REPEAT -> meters().repeat();
            case REUSED -> out().refuse(envelope, Deduplication.EVENT_ID_REUSED);
        }
    }

    /** Visits an entry for each that was added, round and round, which holds the store to about twice what is live. */
    private void sweep() {
        long now = now();
        int budget = SMALLEST_SWEEP + addedSinceSweep;
        addedSinceSweep = 0;
        try (KeyValueIterator<Bytes, byte[]> entries = seen.range(sweepFrom, null)) {
            for (; budget > 0 && entries.hasNext(); budget--) {
                KeyValue<Bytes, byte[]> entry = entries.next();
                if (Deduplication.hasExpired(ProcessedEvent.read(entry.value), now)) {
                    seen.put(entry.key, null);
                }
            }
            sweepFrom = entries.hasNext() ? entries.peekNextKey() : null;
        }
    }
}
