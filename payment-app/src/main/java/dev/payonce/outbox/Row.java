package dev.payonce.outbox;

import dev.payonce.outbox.tree.InputLimits;
import dev.payonce.outbox.tree.LooseHeaders;
import dev.payonce.outbox.tree.LooseName;
import dev.payonce.outbox.tree.Node;
import dev.payonce.outbox.tree.PayloadParser;
import dev.payonce.outbox.tree.Undecodable;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * One view of an outbox row, whether it came routed, as a whole change event, flattened or as a logical decoding
 * message, and whether or not in a CloudEvent. It only shows what is there; {@link Places} says where a fact is.
 */
final class Row {
    private static final LooseName OP = new LooseName("op");
    private static final LooseName COPIED_OP = new LooseName("__op");
    private static final LooseName CLOUD_OP = new LooseName("iodebeziumop");
    private static final LooseName CLOUD_OP_HEADER = new LooseName("ce_iodebeziumop");
    private static final LooseName DELETED = new LooseName("__deleted");
    private static final LooseName BEFORE = new LooseName("before");
    private static final LooseName AFTER = new LooseName("after");
    private static final LooseName SOURCE = new LooseName("source");
    private static final LooseName CONNECTOR = new LooseName("connector");
    private static final LooseName MESSAGE = new LooseName("message");
    private static final LooseName PREFIX = new LooseName("prefix");
    private static final LooseName CONTENT = new LooseName("content");
    private static final LooseName ID = new LooseName("id");

    private final LooseHeaders headers;
    private final Supplier<Node> key;
    private final LooseName payloadColumn;
    private final Node cloudEvent;

    /** The value, or what its CloudEvent carries. */
    private final Node carried;

    private final boolean changeEvent;
    private final Node message;
    private final Node row;
    private final Node columns;

    /** The payload, where no column holds it. */
    private final Node barePayload;

    private @Nullable Node payload;
    private @Nullable Node wrapped;

    /** The key is read only if it is needed: it may be in a format that we cannot read. */
    Row(Node value, Headers headers, Supplier<Node> key, LooseName payloadColumn) {
        this.headers = new LooseHeaders(headers);
        this.key = key;
        this.payloadColumn = payloadColumn;
        this.cloudEvent = Wrapping.isCloudEvent(value) ? Wrapping.opened(value) : Node.Nothing.ABSENT;
        this.carried = cloudEvent.exists() ? Wrapping.contentOf(cloudEvent) : value;
        this.changeEvent = carried.has(OP)
                ? carried.has(AFTER)
                        || carried.has(BEFORE)
                        || carried.get(SOURCE).has(CONNECTOR)
                : (carried.has(AFTER) || carried.get(MESSAGE).has(PREFIX))
                        && cloudOperation().exists();
        this.message = changeEvent ? carried.get(MESSAGE) : Node.Nothing.ABSENT;
        Node row = carried;
        if (message.exists()) {
            row = Wrapping.openedIfJson(Wrapping.bytesOf(message.get(CONTENT)));
        } else if (changeEvent) {
            // MongoDB's connector sends the row as JSON text.
            row = PayloadParser.open(carried.get(AFTER));
        }
        this.row = row;
        this.columns = row.has(payloadColumn) ? row : Node.Nothing.ABSENT;
        this.barePayload = message.exists() ? row : value;
    }

    RowChange change() {
        // The field 'op' of a bare payload is the shop's own, and so may the header be.
        RowChange change = changeEvent || columns.exists() ? RowChange.ofDebezium(carried.get(OP)) : null;
        change = change != null ? change : RowChange.ofDebezium(carried.get(COPIED_OP));
        change = change != null ? change : RowChange.ofDebezium(header(COPIED_OP));
        change = change != null ? change : RowChange.ofDebezium(cloudOperation());
        change = change != null ? change : RowChange.ofCode(header(OP));
        if (change != null) {
            return change;
        }
        Node deleted = carried.get(DELETED);
        return (deleted instanceof Node.Flag flag && flag.value()) || Boolean.parseBoolean(deleted.text())
                ? RowChange.DELETE
                : RowChange.INSERT;
    }

    /** Absent in the routed shape, unless the router was told to keep columns beside the payload. */
    Node columns() {
        return columns;
    }

    Stream<String> headerNames() {
        return headers.names();
    }

    /** Where no column has the payload's name: the columns that hold a JSON object, and so could be it. */
    List<String> objectColumns() {
        boolean surelyRow = changeEvent && !message.exists();
        return !columns.exists() && row instanceof Node.Struct struct
                ? struct.fields().stream()
                        .filter(column -> surelyRow || column.value().text() != null)
                        .filter(column -> Wrapping.openedIfJson(column.value()) instanceof Node.Struct)
                        .map(Node.Field::name)
                        .toList()
                : List.of();
    }

    Node header(LooseName name) {
        return headers.get(name);
    }

    /** Only the router keys a record by its order. Elsewhere the key is the row's own id, and this is absent. */
    Node routerKey() {
        Node node = changeEvent ? Node.Nothing.ABSENT : key.get();
        boolean rowId = node.has(ID) || (columns.exists() && Ids.isRowId(node, columns));
        return rowId ? Node.Nothing.ABSENT : node;
    }

    /** An attribute of the CloudEvent that the payload is, or else of the one that the value is. */
    Node attribute(LooseName name) {
        Node inner =
                columns.exists() && Wrapping.isCloudEvent(payload()) ? payload().get(name) : Node.Nothing.ABSENT;
        return inner.exists() ? inner : cloudEvent.get(name);
    }

    /** What a logical decoding message was sent under. */
    Node messagePrefix() {
        return message.get(PREFIX);
    }

    boolean isOpaqueMessage() {
        return message.exists() && !(barePayload instanceof Node.Struct);
    }

    /** An object, or nothing. It is parsed only when asked for, so that of a skipped row may hold anything. */
    Node payload() {
        if (payload == null) {
            payload = readPayload();
        }
        return payload;
    }

    /** The event's own fields, where the payload only wraps them; otherwise absent. */
    Node wrapped() {
        if (wrapped == null) {
            wrapped = Wrapping.contentOf(payload());
        }
        return wrapped;
    }

    private Node cloudOperation() {
        return cloudEvent.exists() ? cloudEvent.get(CLOUD_OP) : header(CLOUD_OP_HEADER);
    }

    private Node readPayload() {
        if (changeEvent && !columns.exists() && !message.exists()) {
            throw Undecodable.unreadable("The change event is of a row without the column '" + payloadColumn
                    + "'. Name the column that holds the event in PAYLOAD_COLUMN, or limit the connector's"
                    + " table.include.list to the outbox table.");
        }
        Node opened = Wrapping.opened(columns.exists() ? PayloadParser.open(columns.get(payloadColumn)) : barePayload);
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
