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
     * A place on the orders topic.
     *
     * @param replayOf why the record was a dead letter, if this is its replay
     */
    public record Source(int partition, long offset, long timestamp, Refusal.@Nullable Reason replayOf) {
        void write(Writer out) {
            out.number(partition).number(offset).number(timestamp).choice(replayOf);
        }

        static Source read(Reader in) {
            return new Source(in.count(), in.number(), in.number(), in.optionalChoice(Refusal.Reason.values()));
        }
    }

    public static Envelope of(LedgerInput input) {
        return new Envelope(input, null);
    }
}
