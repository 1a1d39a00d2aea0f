package dev.payonce.payment;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A line of a payment's history. It informs people and decides nothing. */
public record Step(long at, Kind kind, @Nullable String note) {
    /** Stored by position: add at the end. */
    public enum Kind {
        ORDERED(false),
        EXTERNAL(false),
        CANCEL_REQUESTED(false),
        COMPLETED(false),
        FAILED(false),
        CANCELLED(false),
        REFUNDED(false),
        REFUND_FAILED(false),
        OPERATOR(false),
        NOT_EXECUTED(true),
        NO_ANSWER(true),
        PENDING(true),
        ERROR_REPLAYED(true),
        NEW_KEY(true),
        REQUEST_REFUSED(true),
        FOREIGN_ENTRY(true),
        KEY_RENEWED(true),
        WAITING(false),
        OTHER_SPELLING(false),
        IMPORTED(false),
        IMPORT_REFUSED(false),
        BANK_AGREES(false),
        BANK_DISAGREES(false),
        ACTION_REFUSED(false),
        OTHER_TRY(true);

        private final boolean recurs;

        Kind(boolean recurs) {
            this.recurs = recurs;
        }

        /** Whether retries bring this about again and again. */
        boolean recurs() {
            return recurs;
        }

        public String code() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
