package dev.payonce.outbox.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Strict decoding: with replacement characters, two broken ids would become one. */
public final class Utf8 {
    private Utf8() {}

    /** Null if the bytes are not UTF-8. */
    @SuppressWarnings("ByteBufferBackingArray") // Each wraps an array.
    public static @Nullable String decode(ByteBuffer bytes) {
        int start = bytes.arrayOffset() + bytes.position();
        return com.google.common.base.Utf8.isWellFormed(bytes.array(), start, bytes.remaining())
                ? new String(bytes.array(), start, bytes.remaining(), UTF_8)
                : null;
    }
}
