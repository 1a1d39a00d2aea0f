package dev.payonce.cli.init;

/** The variables that {@code init} settles, in the order in which it does. Each finder may rely on those before it. */
enum Variable {
    PAYLOAD_COLUMN,
    EVENT_TYPE_FIELD,
    DEFAULT_EVENT_TYPE,
    CHARGE_EVENT,
    CANCEL_EVENT,
    IGNORE_EVENTS,
    AMOUNT_FIELD,
    CURRENCY_FIELD,
    DEFAULT_CURRENCY,
    EVENT_ID_FIELD,
    ORDER_ID_FIELD,
    CUSTOMER_FIELD,
    PAYMENT_METHOD_FIELD,
    AMOUNT_UNIT,
    AMOUNT_ROUNDING,
    CHARGE_FROM;

    /** No record can tell these, and the service refuses to start without them. So a file may leave them out. */
    boolean mayStayOpen() {
        return this == AMOUNT_UNIT || this == CHARGE_FROM;
    }

    /** Whether the questions after this one are best asked as if its likeliest choice had been made. */
    boolean isAssumedWhileOpen() {
        return !mayStayOpen() && this != CANCEL_EVENT;
    }

    boolean takesSeveralChoices() {
        return this == CHARGE_EVENT || this == CANCEL_EVENT || this == IGNORE_EVENTS;
    }
}
