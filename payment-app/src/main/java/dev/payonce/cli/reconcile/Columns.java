package dev.payonce.cli.reconcile;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.PaymentIds;
import java.util.Collections;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.csv.CSVRecord;

/** Where a statement's header puts each fact. Names match whatever their letter case and separators. */
record Columns(List<String> names) {
    static final String REFERENCE = "reference";
    private static final String MINOR = "amountminor";
    private static final String MAJOR = "amountmajor";
    private static final Map<String, BankAnswer.Standing> STANDINGS = Map.of(
            "succeeded",
            BankAnswer.Standing.SUCCEEDED,
            "pending",
            BankAnswer.Standing.PENDING,
            "declined",
            BankAnswer.Standing.DECLINED,
            "failed",
            BankAnswer.Standing.DECLINED);

    static Columns of(CSVRecord row) {
        return new Columns(row.stream()
                .map(name -> name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", ""))
                .toList());
    }

    boolean isHeader() {
        return names.contains(REFERENCE) && names.size() > 1;
    }

    void verify() {
        if (!names.contains(MINOR) && !names.contains(MAJOR)) {
            throw new IllegalArgumentException(
                    "The statement has no column amount_minor or amount_major. If it has \"amount\", rename that to say its unit.");
        } else if (!names.contains("currency")) {
            throw new IllegalArgumentException("The statement has no column currency.");
        }
        for (String name : List.of(REFERENCE, MINOR, MAJOR, "currency", "status")) {
            if (Collections.frequency(names, name) > 1) {
                throw new IllegalArgumentException("The statement has two columns called " + name + ". Remove one.");
            }
        }
    }

    /** Empty for a row that is no entry: a blank one, a total, a note, or the header again. */
    Optional<Line> read(CSVRecord row, long number) {
        String reference = cell(row, REFERENCE);
        boolean note = cell(row, "currency").isEmpty()
                && cell(row, "status").isEmpty()
                && PaymentIds.parse(reference).isEmpty();
        if (note || reference.equalsIgnoreCase(REFERENCE)) {
            return Optional.empty();
        } else if (row.size() > names.size() && row.stream().skip(names.size()).anyMatch(extra -> !extra.isBlank())) {
            throw new IllegalArgumentException(
                    "Line %d has more cells than the header. Is there a separator outside quotes?".formatted(number));
        }
        Currency currency = parse(row, number, "currency", Columns::currency);
        long minor = names.contains(MINOR)
                ? parse(row, number, MINOR, cell -> Numeral.minorUnits(cell, 0))
                : parse(row, number, MAJOR, cell -> Numeral.minorUnits(cell, currency.getDefaultFractionDigits()));
        BankAnswer.Standing standing = names.contains("status")
                ? parse(row, number, "status", Columns::standing)
                : BankAnswer.Standing.SUCCEEDED;
        return Optional.of(
                new Line(number, reference, minor, currency, standing, cell(row, "id"), cell(row, "orderid")));
    }

    private <T> T parse(CSVRecord row, long number, String name, Function<String, T> parser) {
        String cell = cell(row, name);
        try {
            return parser.apply(cell);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Line %d, column %d: \"%s\" %s."
                            .formatted(number, names.indexOf(name) + 1, Ascii.truncate(cell, 60, "…"), e.getMessage()),
                    e);
        }
    }

    /** A leading apostrophe is how a spreadsheet is told that a cell is text. */
    private String cell(CSVRecord row, String name) {
        int index = names.indexOf(name);
        String cell =
                index < 0 || index >= row.size() ? "" : CharMatcher.whitespace().trimFrom(row.get(index));
        return cell.startsWith("'") ? cell.substring(1) : cell;
    }

    private static Currency currency(String code) {
        try {
            return Currency.getInstance(code.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("is no ISO 4217 currency code", e);
        }
    }

    private static BankAnswer.Standing standing(String status) {
        return Optional.ofNullable(STANDINGS.get(status.toLowerCase(Locale.ROOT)))
                .orElseThrow(() -> new IllegalArgumentException(
                        "is no status; those are succeeded, pending, declined and failed"));
    }
}
