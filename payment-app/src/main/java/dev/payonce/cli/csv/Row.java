package dev.payonce.cli.csv;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * A row below the header. What it cannot read, it refuses with an {@code IllegalArgumentException} that names the line.
 *
 * @param line of the file, on which the row begins
 */
public record Row(Header header, long line, List<String> cells) {
    private static final int LONGEST_QUOTE = 60;

    /** Empty if there is no such column. */
    public String cell(String name) {
        String cell = written(name);
        if (cell.startsWith("'")) {
            return cell.substring(1);
        }
        return isMarkedAsText(name) ? cell.substring(2, cell.length() - 1) : cell;
    }

    /** A spreadsheet leaves {@code '007} and {@code ="007"} as they are. */
    public boolean isMarkedAsText(String name) {
        String cell = written(name);
        return cell.startsWith("'") || (cell.length() > 2 && cell.startsWith("=\"") && cell.endsWith("\""));
    }

    /** The parser's message goes on from the quoted cell, as in "is no number". */
    public <T> T parse(String name, Function<String, T> parser) {
        String cell = cell(name);
        try {
            return parser.apply(cell);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Line %d, column %d: \"%s\" %s."
                            .formatted(
                                    line,
                                    header.names().indexOf(name) + 1,
                                    Ascii.truncate(cell, LONGEST_QUOTE, "…"),
                                    e.getMessage()),
                    e);
        }
    }

    public Currency currency(String name) {
        return parse(name, code -> {
            try {
                return Currency.getInstance(code.toUpperCase(Locale.ROOT));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("is no ISO 4217 currency code", e);
            }
        });
    }

    public void requireNoExtraCells() {
        int width = header.names().size();
        if (cells.size() > width && cells.stream().skip(width).anyMatch(extra -> !extra.isBlank())) {
            throw new IllegalArgumentException(
                    "Line %d has more cells than the header. Is there a separator outside quotes?".formatted(line));
        }
    }

    private String written(String name) {
        int index = header.names().indexOf(name);
        return index < 0 || index >= cells.size()
                ? ""
                : CharMatcher.whitespace().trimFrom(cells.get(index));
    }
}
