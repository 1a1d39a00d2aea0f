package dev.payonce.cli.takeover;

import com.google.common.base.CharMatcher;
import dev.payonce.cli.csv.Row;
import dev.payonce.outbox.tree.InputLimits;
import java.util.regex.Pattern;

/** Reads a column of ids, and refuses those that a spreadsheet has taken for numbers. */
final class IdColumn {
    private static final Pattern SCIENTIFIC = Pattern.compile("\\d([.,]\\d+[eE][+-]?|[eE][+-])\\d{1,3}");
    private static final Pattern FORMATTED = Pattern.compile("\\d+[.,]0+|[1-9]\\d{0,2}([.,'’\\h]\\d{3})+([.,]0+)?");
    private static final Pattern NO_VALUE = Pattern.compile("(?i)|-|#+|#[a-z/0]+[!?]|#?n/a|null|none|nan|\\\\N");
    private static final Pattern GARBLED = Pattern.compile("[\\p{Cc}\\p{Cf}\\uFFFD]");
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

    /** A spreadsheet writes zeros for a number's further digits. */
    private static final int DIGITS_KEPT = 15;

    /** So many of those, and no other digit, are not chance. */
    private static final int TELLING_ZEROS = 3;

    private final String name;
    private long firstLongLine;
    private long lateZeros;
    private boolean hasLateDigits;

    IdColumn(String name) {
        this.name = name;
    }

    String name() {
        return name;
    }

    String read(Row row) {
        return row.parse(name, id -> {
            if (NO_VALUE.matcher(id).matches()) {
                throw new IllegalArgumentException("is no id");
            } else if (id.codePointCount(0, id.length()) > InputLimits.ID_CHARACTERS) {
                throw new IllegalArgumentException("is longer than an id may be");
            } else if (GARBLED.matcher(id).find()) {
                throw new IllegalArgumentException(
                        "holds a broken or invisible character; save the file as CSV in UTF-8");
            } else if (!row.isMarkedAsText(name)) {
                requireUnmangled(id, row.line());
            }
            return id;
        });
    }

    /** One long id may end in a zero, so only the whole column can tell. */
    void checkForRounding(Objections objections) {
        if (!hasLateDigits && lateZeros >= TELLING_ZEROS) {
            objections.add(
                    firstLongLine,
                    "Line %d: like every long number in the column %s, this id has only zeros after its 15th digit, as when a spreadsheet has rounded it; %s."
                            .formatted(firstLongLine, name, cure()));
        }
    }

    private void requireUnmangled(String id, long line) {
        if (SCIENTIFIC.matcher(id).matches() || FORMATTED.matcher(id).matches()) {
            throw new IllegalArgumentException("looks like an id that a spreadsheet has made a number of; " + cure());
        } else if (id.length() > DIGITS_KEPT && DIGIT.matchesAllOf(id)) {
            firstLongLine = lateZeros == 0 ? line : firstLongLine;
            lateZeros += id.length() - DIGITS_KEPT;
            hasLateDigits |= !CharMatcher.is('0').matchesAllOf(id.substring(DIGITS_KEPT));
        }
    }

    private static String cure() {
        return "export the column as text, or put an apostrophe before an id that is really spelled so";
    }
}
