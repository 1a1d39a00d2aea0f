package dev.payonce.payment;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * Why a record became a dead letter.
 *
 * @param detail a sentence that names the cause and its cure. Of the record it quotes only ids, and the names of
 *     types and fields
 */
public record Refusal(Reason reason, String detail) {
    /** In a detail, what follows these words is particular to one record. */
    public static final String PARTICULARS = " In this record, ";

    /** The part of a detail that all records with the same cure share. */
    public static String causeIn(String detail) {
        int particulars = detail.indexOf(PARTICULARS);
        return particulars < 0 ? detail : detail.substring(0, particulars);
    }

    /** Stored by position: add at the end. */
    public enum Reason {
        UNREADABLE,
        TOO_LARGE,
        NO_EVENT_ID,
        NO_EVENT_TYPE,
        NO_ORDER_ID,
        BAD_AMOUNT,
        BAD_CURRENCY,
        EVENT_ID_REUSED,
        ORDER_CONFLICT,
        SNAPSHOT_ROW,
        EXTERNAL_ORDER,
        /** A command to which no reply can be written. */
        UNANSWERABLE,
        UNKNOWN_EVENT_TYPE,
        NO_PAYER;

        /** The value of the {@code dlq.reason} header. */
        public String code() {
            return name().toLowerCase(Locale.ROOT);
        }

        public static Optional<Reason> ofCode(String code) {
            return Arrays.stream(values())
                    .filter(reason -> reason.code().equals(code))
                    .findFirst();
        }
    }
}
