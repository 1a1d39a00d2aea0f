package dev.payonce.kafka;

import java.time.Duration;

/** The names of the stores and of the internal topics. They are part of what is stored, and never change. */
public final class InternalNames {
    public static final String PROCESSED_EVENTS = "processed-events";
    public static final String PAYMENTS = "payments";
    public static final String DUE_PAYMENTS = "due-payments";
    public static final String PARKED_RECORDS = "parked-records";

    public static final String REFERENCES = "references";
    public static final String BY_EVENT_ID = "by-event-id";
    public static final String BY_ORDER_ID = "by-order-id";

    /** How long an event id stays in {@link #PROCESSED_EVENTS}, and so the least that its changelog must keep. */
    public static final Duration PROCESSED_EVENTS_MEMORY = Duration.ofDays(30);

    public static final String IDENTITY_SUFFIX = "-identity";

    private InternalNames() {}
}
