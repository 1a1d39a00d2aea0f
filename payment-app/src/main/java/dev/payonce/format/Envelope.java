package dev.payonce.format;

import dev.payonce.payment.LedgerInput;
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
            @Nullable String topic, int partition, long offset, long timestamp, Refusal.@Nullable Reason replayOf) {
        public Source(int partition, long offset, long timestamp, Refusal.@Nullable Reason replayOf) {
            this(null, partition, offset, timestamp, replayOf);
        }

        /** No partition is negative, so a negative number says that a topic comes first. */
        void write(Writer out) {
            if (topic != null) {
                out.number(-1).text(topic);
            }
            out.number(partition).number(offset).number(timestamp).choice(replayOf);
        }

        static Source read(Reader in) {
            int first = in.count();
            String topic = first < 0 ? in.text() : null;
            return new Source(
                    topic,
                    topic == null ? first : in.count(),
                    in.number(),
                    in.number(),
                    in.optionalChoice(Refusal.Reason.values()));
        }
    }

    public static Envelope of(LedgerInput input) {
        return new Envelope(input, null);
    }
}
