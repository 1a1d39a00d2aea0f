package dev.payonce.payment;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names by which the bank and the saga know our work, format {@code po1}. They derive from the namespace and the
 * order alone, and must never change: a release that named an open payment differently would charge it again.
 */
public record PaymentIds(String namespace) {
    private static final String FORMAT = "po1";
    private static final int LONGEST_READABLE = 56;
    private static final int DIGEST_BYTES = 16;

    private static final String REFUND = ":refund";

    private static final Pattern REFERENCE =
            Pattern.compile("(" + FORMAT + ":(?:~\\p{XDigit}+|([^:]+):[^:]+))(" + REFUND + "\\d+)?");

    /**
     * A reference, taken apart.
     *
     * @param ofCharge the reference of the order's charge
     * @param namespace absent where a digest stands in for it
     */
    public record Reference(String ofCharge, @Nullable String namespace, boolean isRefund) {}

    /** Empty for text that {@link #reference} cannot have given, under any namespace. */
    public static Optional<Reference> parse(String reference) {
        Matcher parts = REFERENCE.matcher(reference);
        return parts.matches()
                ? Optional.of(new Reference(parts.group(1), parts.group(2), parts.group(3) != null))
                : Optional.empty();
    }

    public String key(String orderId, int leg, int attempt) {
        return FORMAT + '-' + digestOf(orderId) + '-' + leg + '-' + attempt;
    }

    /** Readable on a statement where the order id allows it, and always plain ASCII of under 80 characters. */
    public String reference(String orderId, int leg) {
        boolean readable =
                namespace.length() + orderId.length() <= LONGEST_READABLE && isPlain(namespace) && isPlain(orderId);
        String charge = FORMAT + ':' + (readable ? namespace + ':' + orderId : '~' + digestOf(orderId));
        return leg == Transfer.CHARGE ? charge : charge + REFUND + leg;
    }

    /** A version 8 UUID. */
    public String outcomeId(String orderId, Outcome.Type type, int leg) {
        ByteBuffer digest = ByteBuffer.wrap(sha256(type.eventType() + ':' + leg + ':' + scoped(orderId)));
        long high = (digest.getLong() & ~0xF000L) | 0x8000L;
        long low = (digest.getLong() >>> 2) | Long.MIN_VALUE;
        return new UUID(high, low).toString();
    }

    /** What an event means, in 64 bits: equal for a repeat, whatever its bytes were. */
    public static long fingerprint(OrderEvent event) {
        String meaning = event instanceof OrderEvent.Created created
                ? "created:" + created.amount().minor() + ':' + created.amount().currencyCode() + ':'
                : "cancelled:";
        return ByteBuffer.wrap(sha256(meaning + event.orderId())).getLong();
    }

    private String digestOf(String orderId) {
        return HexFormat.of().formatHex(sha256(scoped(orderId)), 0, DIGEST_BYTES);
    }

    /** The length keeps namespace "a" with order "bc" apart from "ab" with "c". */
    private String scoped(String orderId) {
        return namespace.length() + ":" + namespace + orderId;
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= 128 || !(Character.isLetterOrDigit(c) || c == '-' || c == '_' || c == '.')) {
                return false;
            }
        }
        return true;
    }

    private static byte[] sha256(String text) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
