package dev.payonce.cli.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.payonce.payment.BankAnswer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementTest {
    private static final String HEADER = "reference,amount_minor,currency,status\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + "r,1250500,USD,succeeded",
                "\uFEFF\"reference\",\"amount_minor\",\"currency\"\r\n\"r\",\"1,250,500\",\"USD\"\r\n",
                "sep=;\nStatement \"March\n\nReference;Amount (minor);Currency;Status;;\n;;;\n r ;1.250.500; usd ;Succeeded;;\nTotal;1250500;;\n",
                "CURRENCY\tamountMinor\treference\rUSD\t1 250 500,00\t'r\r",
                "reference|amount_major|currency\nr|12,505.00|USD\nreference|amount_major|currency\n",
                HEADER + "r,1.250500E+06,USD,succeeded"
            })
    void howeverASpreadsheetSavesItItReadsTheSame(String text) throws IOException {
        assertThat(read(text.getBytes(UTF_8)))
                .singleElement()
                .extracting(Line::reference, Line::minor, Line::currency, Line::standing)
                .containsExactly("r", 1_250_500L, Currency.getInstance("USD"), BankAnswer.Standing.SUCCEEDED);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "r,150.000,VND,succeeded | could be 150 or 150000",
                "r,1.25E+11,VND,succeeded | may have lost digits",
                "r,19.99,USD,succeeded | no whole number of minor units",
                "r,,USD,succeeded | no whole number of minor units",
                "r,9223372036854775808,USD,succeeded | no whole number of minor units",
                "r,1,dong,succeeded | no ISO 4217",
                "r,1,USD,paid | is no status",
                "r,1,250,USD,succeeded | more cells than the header",
                "\"r,1,USD,succeeded | quote that is not closed"
            })
    void whatCouldBeMisreadIsRefusedWithItsLine(String row, String cause) {
        assertThatThrownBy(() -> read((HEADER + "\nok,1,USD,pending\n" + row).getBytes(UTF_8)))
                .hasMessageContainingAll("Line 4", cause);
    }

    @Test
    void aHeaderThatWillNotDoIsExplained() {
        assertThatThrownBy(() -> read(new byte[0])).hasMessageContaining("no header");
        assertThatThrownBy(() -> read("reference,amount,currency".getBytes(UTF_8)))
                .hasMessageContaining("say its unit");
    }

    private List<Line> read(byte[] content) throws IOException {
        List<Line> lines = new ArrayList<>();
        Statement.read(Files.write(folder.resolve("statement.csv"), content), lines::add);
        return lines;
    }
}
