package dev.payonce.outbox.tree;

import java.util.List;
import java.util.stream.Stream;

/**
 * A name that matches whatever its letter case and separators. Underscores in front do count: Debezium's
 * {@code __deleted} is not a shop's {@code deleted}.
 */
public final class LooseName {
    private final String spelling;
    private final char[] letters;
    private final long bit;

    public LooseName(String spelling) {
        this.spelling = spelling;
        this.letters = fold(spelling).toCharArray();
        this.bit = bitOf(spelling);
    }

    public static List<LooseName> all(String... spellings) {
        return Stream.of(spellings).map(LooseName::new).toList();
    }

    /** The one spelling that all spellings of a name share. */
    public static String fold(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        for (int i = 0; i < name.length(); i++) {
            if (counts(name, i)) {
                folded.append(Character.toLowerCase(name.charAt(i)));
            }
        }
        return folded.toString();
    }

    /** One of 64 bits, by the first and the last letter, and so the same for every spelling of a name. */
    static long bitOf(String name) {
        int first = 0;
        int last = name.length() - 1;
        while (first < last && !counts(name, first)) {
            first++;
        }
        while (last > first && !counts(name, last)) {
            last--;
        }
        return last < 0 || !counts(name, first) ? 1 : 1L << (7 * lower(name.charAt(first)) + lower(name.charAt(last)));
    }

    /** Most names that are asked for are absent, and the bits of those that are present tell so at once. */
    boolean mayBeAmong(long bits) {
        return (bits & bit) != 0;
    }

    /** Compares in place, because it runs for every record . */
    public boolean matches(String name) {
        if (name.equals(spelling)) {
            return true;
        }
        int matched = 0;
        for (int i = 0; i < name.length(); i++) {
            if (counts(name, i) && (matched == letters.length || lower(name.charAt(i)) != letters[matched++])) {
                return false;
            }
        }
        return matched == letters.length;
    }

    private static char lower(char letter) {
        return letter >= 'a' && letter <= 'z' ? letter : Character.toLowerCase(letter);
    }

    private static boolean counts(String name, int index) {
        char letter = name.charAt(index);
        return letter == '_' ? index == 0 : letter > ':' || "-. :/".indexOf(letter) < 0;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
