package dev.payonce.cli.takeover;

import com.google.common.collect.ImmutableList;
import dev.payonce.cli.csv.Header;
import java.util.Arrays;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the operator says of a file, beyond its header.
 *
 * @param named the columns that were given by name
 * @param unit of the amounts
 * @param currency of a file that has no column for it
 */
public record Layout(
        Map<Column, String> named,
        @Nullable Unit unit,
        @Nullable Currency currency) {
    /** A bare {@code id} is no usual name, because it may as well be the row's own. */
    public enum Column {
        ORDER("order_id", "order", "order_number", "order_no"),
        AMOUNT("amount_minor", "amount_major", "amount", "amount_cents", "total"),
        CURRENCY("currency", "currency_code", "ccy"),
        CHARGE(
                "charge_id",
                "charge",
                "bank_id",
                "bank's_id",
                "bank_charge_id",
                "transaction_id",
                "payment_id",
                "payment_intent",
                "payment_intent_id",
                "psp_reference");

        private final ImmutableList<String> usualNames;

        Column(String... usualNames) {
            this.usualNames = ImmutableList.copyOf(usualNames);
        }

        public String option() {
            return "--" + name().toLowerCase(Locale.ROOT) + "-column";
        }
    }

    public enum Unit {
        MINOR,
        MAJOR
    }

    /** One name is not enough, because a title may hold it. */
    boolean isHeader(Header header) {
        return Arrays.stream(Column.values())
                        .filter(column -> !candidates(column, header).isEmpty())
                        .count()
                > 1;
    }

    /** Gives the column's plain name, and throws unless there is exactly one such column. */
    String find(Column column, Header header) {
        List<String> found = candidates(column, header);
        if (found.size() > 1) {
            throw new IllegalArgumentException(
                    "The columns %s could each be meant. Name one with %s, or remove the others."
                            .formatted(String.join(" and ", found), column.option()));
        } else if (found.isEmpty()) {
            throw new IllegalArgumentException("The file has no column %s. Name the right one with %s%s."
                    .formatted(
                            named.getOrDefault(column, column.usualNames.get(0)),
                            column.option(),
                            column == Column.CURRENCY ? ", or give --currency" : ""));
        }
        return found.get(0);
    }

    boolean takesCurrencyFrom(Header header) {
        return currency == null
                || named.containsKey(Column.CURRENCY)
                || !candidates(Column.CURRENCY, header).isEmpty();
    }

    /** Null if neither the column's name nor the operator says it. */
    @Nullable
    Unit unitOf(String column) {
        Unit byName = column.endsWith("major") ? Unit.MAJOR : column.matches(".*(minor|cents)") ? Unit.MINOR : null;
        if (byName != null && unit != null && byName != unit) {
            throw new IllegalArgumentException("--amount-unit contradicts the name of the column " + column + ".");
        }
        return byName == null ? unit : byName;
    }

    private List<String> candidates(Column column, Header header) {
        String given = named.get(column);
        List<String> wanted = (given == null ? column.usualNames : List.of(given))
                .stream().map(Header::plain).toList();
        return header.names().stream().filter(wanted::contains).toList();
    }
}
