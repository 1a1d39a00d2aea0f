package dev.payonce.outbox.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Strict decoding: with replacement characters, two broken ids would become one. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps an array.
public final class Utf8 {
    private Utf8() {}

    /** Null if the bytes are not UTF-8. */
    public static @Nullable String decode(ByteBuffer bytes) {
        String text = new String(bytes.array(), bytes.position(), bytes.remaining(), UTF_8);
        return text.indexOf('\uFFFD') < 0 || isWellFormed(bytes) ? text : null;
    }

    static boolean isWellFormed(ByteBuffer bytes) {
        return com.google.common.base.Utf8.isWellFormed(bytes.array(), bytes.position(), bytes.remaining());
    }
}
