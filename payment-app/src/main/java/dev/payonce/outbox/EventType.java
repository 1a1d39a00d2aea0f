package dev.payonce.outbox;

import java.text.Normalizer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An event's type, and the places that may name it. */
enum EventType {
    CREATED,
    CANCELLED,
    OTHER;

    private static final LooseName EVENT_TYPE = new LooseName("event_type");
    private static final LooseName TYPE = new LooseName("type");
    private static final LooseName ORDER_CREATED = new LooseName("OrderCreated");
    private static final LooseName ORDER_CANCELLED = new LooseName("OrderCancelled");
    private static final LooseName ORDER_CANCELED = new LooseName("OrderCanceled");
    private static final Pattern MADE_UP_BY_CONNECT = Pattern.compile("(?i)Value|Envelope|payload|ConnectDefault\\d*");

    static EventType named(String written) {
        // A type that fails to match is skipped without a word, so full-width letters and no-break spaces match too.
        String type = Normalizer.normalize(written, Normalizer.Form.NFKC).strip();
        if (ORDER_CREATED.matches(type)) {
            return CREATED;
        }
        return ORDER_CANCELLED.matches(type) || ORDER_CANCELED.matches(type) ? CANCELLED : OTHER;
    }

    /** Null if the row names none. */
    static @Nullable EventType of(Row row) {
        EventType type = in(row.columns().get(EVENT_TYPE));
        type = type != null ? type : in(row.columns().get(TYPE));
        type = type != null ? type : of(row::header);
        type = type != null ? type : in(row.payload().get(EVENT_TYPE));
        type = type != null ? type : ofRecordName(row.payload());
        return type != null ? type : ofRecordName(row.columns());
    }

    /** Null if the headers name none. */
    static @Nullable EventType of(Function<LooseName, Node> headers) {
        EventType type = in(headers.apply(EVENT_TYPE));
        return type != null ? type : in(headers.apply(TYPE));
    }

    private static @Nullable EventType in(Node node) {
        String text = node instanceof Node.Bytes bytes ? Utf8.decode(bytes.content()) : node.text();
        return text == null || text.isBlank() ? null : named(text);
    }

    private static @Nullable EventType ofRecordName(Node node) {
        String name = node instanceof Node.Struct struct ? struct.recordName() : null;
        return name == null || MADE_UP_BY_CONNECT.matcher(name).matches() ? null : named(name);
    }
}
