package dev.payonce.cli.csv;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVRecord;

/** The names of a file's columns, each as {@link #plain} gives it. */
public record Header(List<String> names) {
    private static final Pattern DECORATION = Pattern.compile("[^\\p{L}\\p{N}]");

    static Header of(CSVRecord row) {
        return new Header(row.stream().map(Header::plain).toList());
    }

    /** Names match whatever their letter case and separators. */
    public static String plain(String name) {
        return DECORATION.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    public boolean has(String name) {
        return names.contains(name);
    }
}
