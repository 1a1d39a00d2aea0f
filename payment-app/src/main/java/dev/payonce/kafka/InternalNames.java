package dev.payonce.kafka;

/** The names of the stores and of the repartition topics. They are part of what is stored, and never change. */
public final class InternalNames {
    public static final String PROCESSED_EVENTS = "processed-events";
    public static final String PAYMENTS = "payments";
    public static final String DUE_PAYMENTS = "due-payments";
    public static final String PARKED_RECORDS = "parked-records";

    public static final String REFERENCES = "references";
    public static final String BY_EVENT_ID = "by-event-id";
    public static final String BY_ORDER_ID = "by-order-id";

    private InternalNames() {}
}
