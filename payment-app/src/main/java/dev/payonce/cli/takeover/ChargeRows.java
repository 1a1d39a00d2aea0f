package dev.payonce.cli.takeover;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.payonce.cli.csv.Header;
import dev.payonce.cli.csv.Numeral;
import dev.payonce.cli.csv.Row;
import dev.payonce.cli.takeover.Layout.Column;
import dev.payonce.cli.takeover.Layout.Unit;
import dev.payonce.events.IdSpelling;
import dev.payonce.payment.Money;
import java.util.Currency;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the rows below one header. What it cannot read for sure, it refuses with an {@code IllegalArgumentException}. */
final class ChargeRows {
    private static final Pattern TOTAL = Pattern.compile("(grand|sub)?(totals?|sum)|");
    private static final Pattern NOTE = Pattern.compile("(?s)#.*|\\S+\\s.*");
    private static final Pattern NOT_HELD = Pattern.compile(
            ".*(fail|declin|refus|reject|error|pending|processing|requires|incomplete|unpaid|uncaptured|authori[sz]ed"
                    + "|expired|cancel|void|refund|revers|disput|chargeback).*");

    private final IdColumn order;
    private final IdColumn charge;
    private final String amount;
    private final @Nullable Unit unit;
    private final Function<Row, Currency> currency;

    ChargeRows(Layout layout, Header header) {
        order = new IdColumn(layout.find(Column.ORDER, header));
        charge = new IdColumn(layout.find(Column.CHARGE, header));
        amount = layout.find(Column.AMOUNT, header);
        unit = layout.unitOf(amount);
        if (layout.takesCurrencyFrom(header)) {
            String column = layout.find(Column.CURRENCY, header);
            currency = row -> row.currency(column);
        } else {
            currency = row -> requireNonNull(layout.currency());
        }
    }

    /** A total, a note, or the header again. */
    boolean isNoCharge(Row row) {
        String orderCell = Header.plain(row.cell(order.name()));
        String chargeCell = Header.plain(row.cell(charge.name()));
        List<String> filled =
                row.cells().stream().filter(cell -> !cell.isBlank()).toList();
        return (orderCell.equals(order.name()) && chargeCell.equals(charge.name()))
                || (TOTAL.matcher(orderCell).matches()
                        && TOTAL.matcher(chargeCell).matches())
                || (filled.size() == 1 && isNote(filled.get(0)));
    }

    OldCharge read(Row row) {
        row.requireNoExtraCells();
        row.parse("status", ChargeRows::requireHeld);
        Currency its = currency.apply(row);
        return new OldCharge(
                Math.toIntExact(row.line()),
                IdSpelling.of(order.read(row)),
                row.parse(amount, cell -> money(cell, its)),
                charge.read(row));
    }

    void checkWholeColumns(Objections objections) {
        order.checkForRounding(objections);
        charge.checkForRounding(objections);
    }

    /** A row whose separator is not the header's is one cell too, and must not pass for a note. */
    private static boolean isNote(String onlyCell) {
        return NOTE.matcher(onlyCell).matches() && CharMatcher.anyOf(",;\t|").countIn(onlyCell) < 2;
    }

    private Money money(String cell, Currency its) {
        int decimals = its.getDefaultFractionDigits();
        if (decimals < 0) {
            throw new IllegalArgumentException("is in " + its + ", which is not money");
        } else if (unit == null && decimals > 0) {
            throw new IllegalArgumentException(
                    "has no unit; give --amount-unit major if amounts are written as 19.99, or minor if as 1999");
        }
        long minor = Numeral.minorUnits(cell, unit == Unit.MAJOR ? decimals : 0);
        if (minor <= 0) {
            throw new IllegalArgumentException("is not above zero, so this is no charge");
        }
        return new Money(minor, its);
    }

    private static String requireHeld(String status) {
        if (NOT_HELD.matcher(Header.plain(status)).matches()) {
            throw new IllegalArgumentException("says that the bank may not hold this money");
        }
        return status;
    }
}
