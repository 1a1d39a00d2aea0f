package dev.payonce.cli.reconcile;

import dev.payonce.cli.csv.Header;
import dev.payonce.cli.csv.Numeral;
import dev.payonce.cli.csv.Row;
import dev.payonce.cli.csv.Sheet;
import dev.payonce.payment.BankAnswer.Standing;
import dev.payonce.payment.PaymentIds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads a bank statement in CSV. What it cannot read for sure, it refuses with an {@code IllegalArgumentException}. */
public final class Statement {
    private static final String REFERENCE = "reference";
    private static final String MINOR = "amountminor";
    private static final String MAJOR = "amountmajor";
    private static final Map<String, Standing> STANDINGS = Map.of(
            "succeeded", Standing.SUCCEEDED,
            "pending", Standing.PENDING,
            "declined", Standing.DECLINED,
            "failed", Standing.DECLINED);

    private Statement() {}

    public static void read(Path file, Consumer<Line> visitor) throws IOException {
        boolean hasHeader = Sheet.read(file, header -> header.has(REFERENCE), header -> {
            verify(header);
            return row -> lineIn(row).ifPresent(visitor);
        });
        if (!hasHeader) {
            throw new IllegalArgumentException(
                    "The statement has no header with a column called reference. If it has, save it as CSV in UTF-8.");
        }
    }

    private static void verify(Header header) {
        if (!header.has(MINOR) && !header.has(MAJOR)) {
            throw new IllegalArgumentException(
                    "The statement has no column amount_minor or amount_major. If it has \"amount\", rename that to say its unit.");
        } else if (!header.has("currency")) {
            throw new IllegalArgumentException("The statement has no column currency.");
        }
        for (String name : List.of(REFERENCE, MINOR, MAJOR, "currency", "status")) {
            if (Collections.frequency(header.names(), name) > 1) {
                throw new IllegalArgumentException("The statement has two columns called " + name + ". Remove one.");
            }
        }
    }

    /** Empty for a row that is no entry: a blank one, a total, a note, or the header again. */
    private static Optional<Line> lineIn(Row row) {
        String reference = row.cell(REFERENCE);
        boolean note = row.cell("currency").isEmpty()
                && row.cell("status").isEmpty()
                && PaymentIds.parse(reference).isEmpty();
        if (note || reference.equalsIgnoreCase(REFERENCE)) {
            return Optional.empty();
        }
        row.requireNoExtraCells();
        Currency currency = row.currency("currency");
        long minor = row.header().has(MINOR)
                ? row.parse(MINOR, cell -> Numeral.minorUnits(cell, 0))
                : row.parse(MAJOR, cell -> Numeral.minorUnits(cell, currency.getDefaultFractionDigits()));
        Standing standing = row.header().has("status") ? row.parse("status", Statement::standing) : Standing.SUCCEEDED;
        return Optional.of(
                new Line(row.line(), reference, minor, currency, standing, row.cell("id"), row.cell("orderid")));
    }

    private static Standing standing(String status) {
        return Optional.ofNullable(STANDINGS.get(status.toLowerCase(Locale.ROOT)))
                .orElseThrow(() -> new IllegalArgumentException(
                        "is no status; those are succeeded, pending, declined and failed"));
    }
}
