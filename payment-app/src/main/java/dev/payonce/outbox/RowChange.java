package dev.payonce.outbox;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** What happened to the outbox row. */
enum RowChange {
    INSERT(null),
    SNAPSHOT(null),
    UPDATE(Decoded.Skipped.UPDATE),
    DELETE(Decoded.Skipped.DELETE),
    /** A logical decoding message, which concerns no row. */
    MESSAGE(Decoded.Skipped.OTHER_TYPE);

    final Decoded.@Nullable Skipped skipped;

    RowChange(Decoded.@Nullable Skipped skipped) {
        this.skipped = skipped;
    }

    /** Null if the node holds no code. */
    static @Nullable RowChange of(Node code) {
        return switch (requireNonNullElse(code.text(), "")) {
            case "" -> null;
            case "c", "C" -> INSERT;
            case "r", "R" -> SNAPSHOT;
            case "u", "U" -> UPDATE;
            case "d", "D", "t", "T" -> DELETE;
            case "m", "M" -> MESSAGE;
            default ->
                throw Undecodable.unreadable("The operation is none of Debezium's (c, r, u, d, t, m). If 'op' is"
                        + " a column of your own, leave it out with the connector's column.exclude.list.");
        };
    }
}
