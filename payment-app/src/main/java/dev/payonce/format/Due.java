package dev.payonce.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.payment.Payment;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * An entry of the {@code due-payments} store, which lists every open payment in the order of its next call or deadline.
 *
 * @param since when the open charge, refund or wait began
 */
public record Due(long at, String orderId, long since) {
    private static final int VERSION = 1;

    /** Empty for a payment that is not open. */
    public static Optional<Due> of(Payment payment) {
        OptionalLong since = payment.openSince();
        return since.isEmpty()
                ? Optional.empty()
                : Optional.of(new Due(payment.dueAt(), payment.orderId(), since.getAsLong()));
    }

    /** Big-endian time first, so that keys sort by it. */
    public byte[] key() {
        byte[] id = orderId.getBytes(UTF_8);
        return ByteBuffer.allocate(Long.BYTES + id.length).putLong(at).put(id).array();
    }

    public static byte[] firstKeyAt(long at) {
        return new Due(at, "", 0).key();
    }

    public byte[] value() {
        return new Writer(VERSION).number(since).toBytes();
    }

    public static Due read(byte[] key, byte[] value) {
        return new Due(
                ByteBuffer.wrap(key).getLong(),
                new String(key, Long.BYTES, key.length - Long.BYTES, UTF_8),
                new Reader(value, "due payment", VERSION).number());
    }
}
