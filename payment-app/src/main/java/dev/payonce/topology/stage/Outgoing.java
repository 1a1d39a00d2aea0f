package dev.payonce.topology.stage;

import org.jspecify.annotations.Nullable;

/** A record's value on its way from a stage to a topic. Only a reply names its {@code topic}. */
@SuppressWarnings("ArrayRecordComponent")
public record Outgoing(
        Destination destination,
        byte @Nullable [] value,
        @Nullable String topic) {
    Outgoing(Destination destination, byte @Nullable [] value) {
        this(destination, value, null);
    }

    public enum Destination {
        REFERENCES,
        DEDUPLICATION,
        LEDGER,
        SAGA,
        REPLIES,
        DEAD_LETTERS
    }
}
