package dev.payonce.topology.dedup;

import dev.payonce.format.ProcessedEvent;
import dev.payonce.kafka.InternalNames;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.Refusal;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells a new event from a repeat. What it has forgotten, the ledger still catches by order id. */
public final class Deduplication {
    public static final Duration MEMORY = InternalNames.PROCESSED_EVENTS_MEMORY;

    public static final Refusal EVENT_ID_REUSED = new Refusal(
            Refusal.Reason.EVENT_ID_REUSED,
            "This event id has been seen with another type, order, amount or currency; make the outbox table's ids"
                    + " unique (was a sequence reset, or do two tables share the topic?), then replay it.");

    public enum Verdict {
        NEW,
        REPEAT,
        /** The id is known with another meaning. */
        REUSED
    }

    private Deduplication() {}

    /** Judges an input by what is {@code stored} under its id, and gives {@code store} what to keep of a new one. */
    public static Verdict admit(LedgerInput input, long now, byte @Nullable [] stored, Consumer<byte[]> store) {
        // A command comes under its request's id, which covers all that it says.
        long fingerprint =
                input instanceof LedgerInput.Delivery delivery ? PaymentIds.fingerprint(delivery.event()) : 0;
        ProcessedEvent earlier = stored == null ? null : ProcessedEvent.read(stored);
        if (earlier == null || hasExpired(earlier, now)) {
            store.accept(new ProcessedEvent(fingerprint, now).toBytes());
            return Verdict.NEW;
        }
        return earlier.fingerprint() == fingerprint ? Verdict.REPEAT : Verdict.REUSED;
    }

    static boolean hasExpired(ProcessedEvent event, long now) {
        return now - event.at() > MEMORY.toMillis();
    }
}
