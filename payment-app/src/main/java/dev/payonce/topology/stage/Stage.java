package dev.payonce.topology.stage;

import dev.payonce.format.Envelope;
import java.time.Duration;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A processor that writes through a {@link StageOutput}, ticks between records, and commits at its thread's {@link Pacing}. */
@SuppressWarnings("NullAway.Init")
public abstract class Stage implements Processor<byte[], byte[], byte[], Outgoing> {
    private static final Logger LOG = LoggerFactory.getLogger(Stage.class);
    private static final Duration TICK = Duration.ofMillis(1);

    private final StageContext shared;
    private ProcessorContext<byte[], Outgoing> context;
    private StageOutput out;
    private Pacing pace;
    private @Nullable Runnable onClose;

    protected Stage(StageContext shared) {
        this.shared = shared;
    }

    protected void start(ProcessorContext<byte[], Outgoing> context) {}

    protected abstract void handle(Record<byte[], byte[]> record);

    protected void tick() {}

    /** Whether work is under way on another thread, so that the next tick should come soon. */
    public boolean awaitsAnswers() {
        return false;
    }

    protected void stop() {}

    protected final ProcessorContext<byte[], Outgoing> context() {
        return context;
    }

    protected final StageOutput out() {
        return out;
    }

    protected final Meters meters() {
        return shared.meters();
    }

    protected final long now() {
        return shared.clock().millis();
    }

    @Override
    public final void init(ProcessorContext<byte[], Outgoing> taskContext) {
        context = taskContext;
        pace = shared.pacing().get();
        out = new StageOutput(shared, context, pace);
        start(context);
        pace.join(this);
        onClose = () -> {
            pace.leave(this);
            stop();
        };
        context.schedule(TICK, PunctuationType.WALL_CLOCK_TIME, ignored -> {
            tick();
            if (pace.shouldCommit()) {
                context.commit();
            }
        });
    }

    @Override
    public final void process(Record<byte[], byte[]> record) {
        pace.worked();
        try {
            handle(record);
        } catch (RuntimeException failure) {
            setAsideOrFail(record, failure);
        }
    }

    /** A stage reads its record before it does anything else, so one that cannot be read has had no effect. */
    private void setAsideOrFail(Record<byte[], byte[]> record, RuntimeException failure) {
        RecordMetadata at = context.recordMetadata().orElseThrow(() -> failure);
        switch (shared.internalRecords().afterFailureOn(at.topic(), record.key(), record.value())) {
            case READABLE -> throw failure;
            // Without its cause, which may quote the record.
            case LATER ->
                throw new IllegalStateException(InternalRecords.explainLater(at.topic(), at.partition(), at.offset()));
            case FOREIGN -> {
                LOG.warn(
                        "{} partition {} offset {} is not ours, and becomes a dead letter",
                        at.topic(),
                        at.partition(),
                        at.offset());
                out.refuse(
                        record,
                        new Envelope.Source(at.topic(), at.partition(), at.offset(), record.timestamp(), null),
                        InternalRecords.FOREIGN);
            }
        }
    }

    /** Streams also closes processors that it never initialised. */
    @Override
    public final void close() {
        if (onClose != null) {
            onClose.run();
            onClose = null;
        }
    }
}
