package dev.payonce.outbox;

import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** The second step: one view of an outbox row, whether it came routed, as a whole change event or flattened. */
final class Row {
    private static final LooseName OP = new LooseName("op");
    private static final LooseName COPIED_OP = new LooseName("__op");
    private static final LooseName DELETED = new LooseName("__deleted");
    private static final LooseName BEFORE = new LooseName("before");
    private static final LooseName AFTER = new LooseName("after");
    private static final LooseName SOURCE = new LooseName("source");
    private static final LooseName CONNECTOR = new LooseName("connector");
    private static final LooseName PAYLOAD = new LooseName("payload");

    private final Node value;
    private final Headers headers;
    private final boolean changeEvent;
    private final Node columns;
    private @Nullable Node payload;

    Row(Node value, Headers headers) {
        this.value = value;
        this.headers = headers;
        this.changeEvent = value.has(OP)
                && (value.has(AFTER) || value.has(BEFORE) || value.get(SOURCE).has(CONNECTOR));
        // MongoDB's connector sends the row as JSON text.
        Node row = changeEvent ? PayloadParser.open(value.get(AFTER)) : value;
        this.columns = row.has(PAYLOAD) ? row : Node.Nothing.ABSENT;
    }

    RowChange operation() {
        // The 'op' of a bare payload is the shop's own field.
        RowChange operation = changeEvent || columns.exists() ? RowChange.of(value.get(OP)) : null;
        if (operation == null) {
            operation = RowChange.of(value.get(COPIED_OP));
        }
        if (operation == null) {
            operation = RowChange.of(header(COPIED_OP));
        }
        if (operation != null) {
            return operation;
        }
        Node deleted = value.get(DELETED);
        return (deleted instanceof Node.Flag flag && flag.value()) || Boolean.parseBoolean(deleted.text())
                ? RowChange.DELETE
                : RowChange.INSERT;
    }

    boolean isChangeEvent() {
        return changeEvent;
    }

    /** Absent in the routed shape, unless the router was told to keep columns beside the payload. */
    Node columns() {
        return columns;
    }

    Node header(LooseName name) {
        return PayloadParser.header(headers, name);
    }

    /** An object, or nothing. It is parsed only when asked for, so that of a skipped row may hold anything. */
    Node payload() {
        if (payload == null) {
            payload = readPayload();
        }
        return payload;
    }

    private Node readPayload() {
        if (changeEvent && !columns.exists()) {
            throw Undecodable.unreadable(
                    "The change event is of a row without a 'payload' column. Limit the connector's"
                            + " table.include.list to the outbox table, or name the column in the router's table.field.event.payload.");
        }
        Node opened = columns.exists() ? PayloadParser.open(columns.get(PAYLOAD)) : value;
        if (opened.depth() > InputLimits.PAYLOAD_DEPTH) {
            throw InputLimits.tooDeep();
        }
        if (opened.exists() && !(opened instanceof Node.Struct)) {
            throw Undecodable.unreadable(
                    "The payload is not a JSON object. Have the producer send one object an event.");
        }
        return opened;
    }
}
