package dev.payonce.outbox;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.function.Supplier;

/** Lets a command wait for schemas, which the decoder fetches in the background. */
public final class SchemaWait {
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private Duration left;

    /** Waits this long in all. */
    public SchemaWait(Duration patience) {
        this.left = patience;
    }

    /** Throws if the record's schema does not come. */
    public static Decoded require(Supplier<Decoded> decoding) {
        Decoded decoded = new SchemaWait(PATIENCE).decode(decoding);
        if (decoded instanceof Decoded.AwaitingSchema) {
            throw new IllegalArgumentException(
                    "A record needs its schema, and the registry does not answer. Mend it or SCHEMA_REGISTRY_URL, and run this again.");
        }
        return decoded;
    }

    public Decoded decode(Supplier<Decoded> decoding) {
        Decoded decoded = decoding.get();
        while (decoded instanceof Decoded.AwaitingSchema && left.compareTo(Duration.ZERO) > 0) {
            Uninterruptibles.sleepUninterruptibly(PAUSE);
            left = left.minus(PAUSE);
            decoded = decoding.get();
        }
        return decoded;
    }
}
