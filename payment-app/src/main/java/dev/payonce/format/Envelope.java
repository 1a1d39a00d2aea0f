package dev.payonce.format;

import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Place;
import dev.payonce.payment.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A record of the repartition topics.
 *
 * @param source where a delivery was read; absent for every other input
 */
public record Envelope(LedgerInput input, @Nullable Source source) {
    /**
     * A record's place on an orders topic.
     *
     * @param topic absent where the service reads one topic only, and then the first of {@code ORDERS_TOPIC}
     * @param replayOf why the record was a dead letter, if this is its replay
     */
    public record Source(
            @Nullable String topic, int partition, long offset, long timestamp, Refusal.@Nullable Reason replayOf)
            implements Place {
        /** Stands where a reason does, so that a release which knows of no topic stops instead of misreading it. */
        private static final int TOPIC_FOLLOWS = 1_000;

        public Source(int partition, long offset, long timestamp, Refusal.@Nullable Reason replayOf) {
            this(null, partition, offset, timestamp, replayOf);
        }

        void write(Writer out) {
            out.number(partition).number(offset).number(timestamp);
            if (topic != null) {
                out.number(TOPIC_FOLLOWS).text(topic);
            }
            out.choice(replayOf);
        }

        static Source read(Reader in) {
            int partition = in.count();
            long offset = in.number();
            long timestamp = in.number();
            int next = in.count();
            String topic = next == TOPIC_FOLLOWS ? in.text() : null;
            int reason = topic == null ? next : in.count();
            return new Source(
                    topic, partition, offset, timestamp, Reader.optionalChoice(Refusal.Reason.values(), reason));
        }
    }

    public static Envelope of(LedgerInput input) {
        return new Envelope(input, null);
    }

    /** Of an input that the state machine hands back, with the source that it was given. */
    public static Envelope of(LedgerInput input, @Nullable Place source) {
        return new Envelope(input, (Source) source);
    }
}
