package dev.payonce.outbox.tree;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the last few Connect schemas by their bytes. A converter repeats its schema before every payload, and it is
 * most of the record. Thread-safe.
 */
final class KnownWrappers {
    private static final int SLOTS = 8;
    private static final byte[] OPENING = "{\"schema\":{".getBytes(UTF_8);
    private static final String PAYLOAD_KEY = ",\"payload\":";

    /** Everything up to the payload, and what its schema says to do to that. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Known(byte[] head, UnaryOperator<Node> restorer) {}

    private final AtomicReferenceArray<@Nullable Known> slots = new AtomicReferenceArray<>(SLOTS);
    private final AtomicInteger learned = new AtomicInteger();

    /** The payload, if the value is a wrapper laid out as Connect writes it; otherwise null, for the parser to judge. */
    @Nullable
    Node unwrap(byte[] value) {
        if (!startsWith(value, OPENING) || value[value.length - 1] != '}') {
            return null;
        }
        try {
            Known known = find(value);
            if (known == null) {
                return null;
            }
            int start = known.head().length;
            Node payload = JsonTree.parse(ByteBuffer.wrap(value, start, value.length - 1 - start));
            return payload.exists() ? known.restorer().apply(payload) : null;
        } catch (Undecodable laidOutOtherwise) {
            return null;
        }
    }

    private @Nullable Known find(byte[] value) {
        for (int slot = 0; slot < SLOTS; slot++) {
            Known known = slots.get(slot);
            if (known != null && startsWith(value, known.head())) {
                return known;
            }
        }
        return learn(value);
    }

    private @Nullable Known learn(byte[] value) {
        int schemaStart = OPENING.length - 1;
        int schemaEnd = new String(value, ISO_8859_1).indexOf(PAYLOAD_KEY);
        Node schema = schemaEnd < 0
                ? Node.Nothing.ABSENT
                : JsonTree.parse(ByteBuffer.wrap(value, schemaStart, schemaEnd - schemaStart));
        if (!ConnectWrapper.isSchema(schema)) {
            return null;
        }
        Known known =
                new Known(Arrays.copyOf(value, schemaEnd + PAYLOAD_KEY.length()), ConnectWrapper.restorer(schema));
        slots.set(Math.floorMod(learned.getAndIncrement(), SLOTS), known);
        return known;
    }

    private static boolean startsWith(byte[] value, byte[] head) {
        return value.length > head.length && Arrays.equals(value, 0, head.length, head, 0, head.length);
    }
}
