package dev.payonce.cli.reconcile;

import java.util.Locale;

/** One thing on which the ledger and the bank disagree. {@code subject} names the order, or else the reference. */
public record Difference(Kind kind, String subject, String detail) {
    public enum Kind {
        DOUBLED,
        AMOUNT_DIFFERS,
        MISSING_AT_BANK,
        MISSING_IN_LEDGER;

        public String code() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
