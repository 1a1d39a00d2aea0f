package dev.payonce.outbox.tree;

import dev.payonce.payment.Refusal.Reason;

/** How much of a record we read. */
public final class InputLimits {
    public static final int VALUE_BYTES = 1 << 20;
    public static final int PAYLOAD_DEPTH = 100;
    /** Room for the deepest payload inside a change event, and for its Connect schema, which is twice as deep. */
    static final int DOCUMENT_DEPTH = 2 * PAYLOAD_DEPTH + 16;

    public static final int ID_CHARACTERS = 512;
    /** The longest full expansion of a double has 1,077 characters. */
    public static final int NUMBER_CHARACTERS = 1_100;

    private InputLimits() {}

    public static Undecodable tooBig() {
        return new Undecodable(
                Reason.TOO_LARGE,
                "The value holds more than 1 MiB. Have the producer send the event again with a smaller payload.");
    }

    public static Undecodable tooDeep() {
        return new Undecodable(
                Reason.TOO_LARGE,
                "The payload nests more than 100 levels deep. Have the producer send the event again with a flatter one.");
    }

    public static Undecodable idTooLong() {
        return new Undecodable(
                Reason.TOO_LARGE,
                "An id is longer than 512 characters. Check ORDER_ID_FIELD, or have the producer send shorter ids.");
    }
}
