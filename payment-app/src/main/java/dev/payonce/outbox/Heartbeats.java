package dev.payonce.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.outbox.tree.LooseName;
import dev.payonce.outbox.tree.Node;
import java.util.Arrays;

/** Debezium's own signs of life, which reach the orders topic when a connector sends everything to one topic. */
final class Heartbeats {
    private static final LooseName TIME = new LooseName("ts_ms");
    private static final LooseName EVENT_COUNT = new LooseName("event_count");
    private static final LooseName DATA_COLLECTIONS = new LooseName("data_collections");
    private static final byte[] AS_STRUCT_TEXT = "Struct{ts_ms=".getBytes(UTF_8);

    private Heartbeats() {}

    /** A heartbeat, or the mark of a transaction's beginning or end. */
    static boolean matches(Node value) {
        return value instanceof Node.Struct struct
                && ((struct.fields().size() == 1 && struct.has(TIME))
                        || (struct.has(DATA_COLLECTIONS) && struct.has(EVENT_COUNT)));
    }

    /** A heartbeat as {@code StringConverter} prints it. */
    static boolean matches(byte[] value) {
        int length = AS_STRUCT_TEXT.length;
        return value.length > length
                && Arrays.equals(value, 0, length, AS_STRUCT_TEXT, 0, length)
                && new String(value, length, value.length - length, UTF_8).matches("\\d+}");
    }
}
