package dev.payonce.outbox;

import static java.util.Objects.requireNonNullElse;

import dev.payonce.outbox.Decoded.Skipped.Why;
import dev.payonce.outbox.tree.Node;
import dev.payonce.outbox.tree.Undecodable;
import org.jspecify.annotations.Nullable;

/** What happened to the outbox row. */
enum RowChange {
    INSERT(null),
    SNAPSHOT(null),
    UPDATE(Why.UPDATE),
    DELETE(Why.DELETE);

    final @Nullable Why skipped;

    RowChange(@Nullable Why skipped) {
        this.skipped = skipped;
    }

    /** Null unless the node holds one of Debezium's codes. A logical decoding message is as good as an insert. */
    static @Nullable RowChange ofCode(Node code) {
        return switch (requireNonNullElse(code.text(), "")) {
            case "c", "C", "m", "M" -> INSERT;
            case "r", "R" -> SNAPSHOT;
            case "u", "U" -> UPDATE;
            case "d", "D", "t", "T" -> DELETE;
            default -> null;
        };
    }

    /** For a place that only Debezium writes to. Null if the node is empty. */
    static @Nullable RowChange ofDebezium(Node code) {
        RowChange change = ofCode(code);
        if (change == null && !requireNonNullElse(code.text(), "").isEmpty()) {
            throw Undecodable.unreadable("The operation is none of Debezium's (c, r, u, d, t, m). If 'op' is"
                    + " a column of your own, leave it out with the connector's column.exclude.list.");
        }
        return change;
    }
}
