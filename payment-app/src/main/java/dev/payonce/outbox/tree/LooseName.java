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

    public LooseName(String spelling) {
        this.spelling = spelling;
        this.letters = fold(spelling).toCharArray();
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

    /** Compares in place, because it runs for every field of every record and mostly fails at the first letter. */
    public boolean matches(String name) {
        if (name.length() < letters.length) {
            return false;
        }
        int matched = 0;
        for (int i = 0; i < name.length(); i++) {
            if (counts(name, i)
                    && (matched == letters.length || Character.toLowerCase(name.charAt(i)) != letters[matched++])) {
                return false;
            }
        }
        return matched == letters.length;
    }

    private static boolean counts(String name, int index) {
        return switch (name.charAt(index)) {
            case '_' -> index == 0;
            case '-', '.', ' ', ':', '/' -> false;
            default -> true;
        };
    }

    @Override
    public String toString() {
        return spelling;
    }
}
