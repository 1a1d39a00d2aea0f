package dev.payonce.cli.csv;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads an amount however a spreadsheet wrote it, provided that it can mean only one whole number of minor units. */
public final class Numeral {
    private static final Pattern PLAIN = Pattern.compile("\\d{1,18}");
    private static final Pattern SPACING = Pattern.compile("[\\h'’]");
    private static final Pattern BRACKETED = Pattern.compile("^\\((.*)\\)$|^(.*)-$");
    private static final Pattern SCIENTIFIC = Pattern.compile("[+-]?\\d[.,]?\\d*[eE][+-]?\\d{1,2}");
    private static final Pattern DECIMAL_POINT =
            Pattern.compile("[+-]?(\\d+|[1-9]\\d{0,2}(,\\d{2,3})*,\\d{3})(\\.\\d+)?");
    private static final int LONGEST = 40;

    private Numeral() {}

    /** {@code decimals} is how many places the cell's unit lies above the minor unit. */
    public static long minorUnits(String cell, int decimals) {
        if (decimals == 0 && PLAIN.matcher(cell).matches()) {
            return Long.parseLong(cell);
        }
        String text = BRACKETED
                .matcher(SPACING.matcher(cell).replaceAll("").replace('−', '-'))
                .replaceAll("-$1$2");
        if (SCIENTIFIC.matcher(text).matches()) {
            BigDecimal minor = new BigDecimal(text.replace(',', '.')).scaleByPowerOfTen(decimals);
            if (minor.scale() < 0) {
                throw new IllegalArgumentException(
                        "may have lost digits to scientific notation; format the column as a whole number");
            }
            text = minor.scaleByPowerOfTen(-decimals).toPlainString();
        }
        String swapped = text.replace('.', ' ').replace(',', '.').replace(' ', ',');
        List<Long> readings = Stream.of(text, swapped)
                .filter(numeral -> numeral.length() <= LONGEST
                        && DECIMAL_POINT.matcher(numeral).matches())
                .map(numeral -> new BigDecimal(numeral.replace(",", ""))
                        .movePointRight(decimals)
                        .stripTrailingZeros())
                .filter(minor -> minor.scale() <= 0 && minor.toBigInteger().bitLength() < Long.SIZE)
                .map(BigDecimal::longValue)
                .distinct()
                .toList();
        if (readings.size() > 1) {
            throw new IllegalArgumentException(
                    "could be %d or %d minor units; save the column without thousands separators"
                            .formatted(readings.get(0), readings.get(1)));
        } else if (readings.isEmpty()) {
            throw new IllegalArgumentException("is no whole number of minor units; save the column as plain numbers");
        }
        return readings.get(0);
    }
}
