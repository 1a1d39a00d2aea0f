package dev.payonce.events;

import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;

/** How PayOnce spells an id in its ledger and in its outcomes, for whoever looks an order up there. */
@NullMarked
public final class IdSpelling {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final int UUID_LENGTH = 36;

    private IdSpelling() {}

    /** A UUID in lower case, however it was written, and any other id as it stands. */
    public static String of(String id) {
        String lowerCase = id.length() == UUID_LENGTH ? id.toLowerCase(Locale.ROOT) : id;
        return !lowerCase.equals(id) && UUID.matcher(id).matches() ? lowerCase : id;
    }
}
