package dev.payonce.sandbox.bank;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Everything that can be set about the bank, by flag or at run time. A share is a number from 0 to 1. */
public enum Knob {
    LATENCY_MS(50, "Time to answer a call"),
    KEY_LIFETIME_MS(86_400_000, "How long an idempotency key is remembered"),
    LOOKUP_LAG_MS(0, "How long a charge or refund is hidden from look-ups"),
    PENDING_MS(1_000, "How long a pending charge or refund stays so"),
    STALL_MS(5_000, "How long a stalled answer is held back"),
    LATE_MS(1_000, "How long after its connection broke a late request lands"),
    RETRY_AFTER_S(1, "The Retry-After of a 429"),
    OUTAGE_STATUS(0, "Answer every call with this status, such as 401 or 503, and execute none; 0 for no outage"),

    DECLINES("charges that are declined"),
    REFUND_DECLINES("refunds that are declined"),
    REFUSALS("charges and refunds that get a final 400"),
    PENDING("charges and refunds that are pending at first"),

    GATEWAY_REFUSALS("charges and refunds that get a 400 from a gateway, which the bank never sees"),
    WORDY_REFUSALS("refusals whose error is a sentence with a name and a card number"),
    DOUBLE_BOOKINGS("charges and refunds that are executed twice"),
    MISDIRECTED_LOOKUPS("look-ups that get the first entry in the books, whatever their reference"),
    PARTIAL_LOOKUPS("look-ups that get an empty page with has_more"),
    SOUND_LOOKUPS("look-ups that are spared the faults below"),

    FAULTS("calls that meet one of the faults below, each as likely as the next"),
    THROTTLE("calls that get a 429"),
    UNAVAILABLE("calls that get a 503 and are not executed"),
    BAD_GATEWAY("calls that are executed, and get a 502 that is not stored"),
    ERROR_BEFORE("calls that are not executed, and get a 500 that is stored"),
    ERROR_AFTER("calls that are executed, and get a 500 that is stored"),
    DROP_BEFORE("calls that lose their connection and are not executed"),
    DROP_AFTER("calls that are executed and lose their connection"),
    STALL("calls that are executed, and answered only after stall_ms"),
    LATE("calls that lose their connection, and are executed late_ms later"),
    NONSENSE("calls that are executed, and get a 200 whose body makes no sense");

    /** The knobs that {@link #FAULTS} spreads its share over. */
    static final List<Knob> CALL_FAULTS =
            List.of(values()).subList(List.of(values()).indexOf(THROTTLE), values().length);

    final double normal;
    final double max;
    final String description;

    Knob(double normal, String description) {
        this(normal, Integer.MAX_VALUE, description);
    }

    Knob(String ofWhat) {
        this(0, 1, "Share of " + ofWhat);
    }

    Knob(double normal, double max, String description) {
        this.normal = normal;
        this.max = max;
        this.description = description;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Knob of(String key) {
        return Arrays.stream(values())
                .filter(knob -> knob.key().equals(key))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The bank has no setting called " + key));
    }
}
