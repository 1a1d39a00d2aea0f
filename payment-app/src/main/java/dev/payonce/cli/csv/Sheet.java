package dev.payonce.cli.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Finds a file's header below any titles, and with it the separator, and then reads one row at a time. */
public final class Sheet {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int MOST_TITLE_LINES = 100;

    private Sheet() {}

    /** Shows each row to the visitor that {@code visitorFor} gives for the header. False if there is no header. */
    public static boolean read(Path file, Predicate<Header> isHeader, Function<Header, Consumer<Row>> visitorFor)
            throws IOException {
        try (BufferedReader text = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            for (int number = 1; number <= MOST_TITLE_LINES; number++) {
                String line = requireNonNullElse(text.readLine(), "").replace("\uFEFF", "");
                for (char delimiter : DELIMITERS) {
                    CSVFormat format = CSVFormat.RFC4180
                            .builder()
                            .setDelimiter(delimiter)
                            .setIgnoreSurroundingSpaces(true)
                            .get();
                    Optional<Header> header = namesIn(line, format).filter(isHeader);
                    if (header.isPresent()) {
                        readRows(format.parse(text), header.get(), number, visitorFor.apply(header.get()));
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static Optional<Header> namesIn(String line, CSVFormat format) throws IOException {
        try (CSVParser parser =
                format.builder().setLenientEof(true).setTrailingData(true).get().parse(new StringReader(line))) {
            return parser.stream().filter(row -> row.size() > 1).map(Header::of).findFirst();
        }
    }

    private static void readRows(CSVParser rows, Header header, int headerLine, Consumer<Row> visitor) {
        long number = headerLine + 1L;
        try {
            for (CSVRecord row : rows) {
                visitor.accept(new Row(header, number, Arrays.asList(row.values())));
                number = headerLine + rows.getCurrentLineNumber() + 1;
            }
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new IllegalArgumentException(
                        "Line " + number + " has a quote that is not closed where its cell ends.", e);
            }
            throw e;
        }
    }
}
