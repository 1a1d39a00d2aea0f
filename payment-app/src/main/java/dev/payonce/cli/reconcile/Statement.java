package dev.payonce.cli.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads a bank statement in CSV. What it cannot read for sure, it refuses with an {@code IllegalArgumentException}. */
public final class Statement {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int MOST_TITLE_LINES = 100;

    private Statement() {}

    public static void read(Path file, Consumer<Line> visitor) throws IOException {
        try (BufferedReader text = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            for (int number = 1; number <= MOST_TITLE_LINES; number++) {
                String line = requireNonNullElse(text.readLine(), "");
                for (char delimiter : DELIMITERS) {
                    CSVFormat format = CSVFormat.RFC4180
                            .builder()
                            .setDelimiter(delimiter)
                            .setIgnoreSurroundingSpaces(true)
                            .get();
                    Optional<Columns> header = headerIn(line, format);
                    if (header.isPresent()) {
                        readRows(format.parse(text), header.get(), number, visitor);
                        return;
                    }
                }
            }
        }
        throw new IllegalArgumentException(
                "The statement has no header with a column called reference. If it has, save it as CSV in UTF-8.");
    }

    private static Optional<Columns> headerIn(String line, CSVFormat format) throws IOException {
        try (CSVParser parser =
                format.builder().setLenientEof(true).setTrailingData(true).get().parse(new StringReader(line))) {
            return parser.stream().map(Columns::of).filter(Columns::isHeader).findFirst();
        }
    }

    private static void readRows(CSVParser rows, Columns columns, int headerLine, Consumer<Line> visitor) {
        columns.verify();
        long number = headerLine + 1L;
        try {
            for (CSVRecord row : rows) {
                columns.read(row, number).ifPresent(visitor);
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
