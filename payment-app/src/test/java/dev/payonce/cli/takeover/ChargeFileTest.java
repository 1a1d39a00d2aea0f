package dev.payonce.cli.takeover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Money;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChargeFileTest {
    private static final String HEADER = "order_id,amount_minor,currency,charge_id\n";
    private static final Layout USUAL = new Layout(Map.of(), null, null);
    private static final LedgerInput.Import CHARGE = new LedgerInput.Import("42", Money.of(125_050, "USD"), "ch_7");

    private final List<String> said = new ArrayList<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + "42,125050,USD,ch_7",
                HEADER + "42,125050,USD,ch_7\n\n42,125050,usd,ch_7\n(2 rows)\n",
                "\uFEFF\"Bank ID\",\"Currency\",\"Order\",\"Amount (major)\"\r\n\"ch_7\",\"USD\",\"42\",\"1,250.50\"\r\n",
                "sep=;\nOrder export\n\nORDERID;amountMajor;ccy;Status;chargeId;;\n;;;\n 42 ;1.250,50;usd;Paid;ch_7;;\nTotal;1.250,50;USD;;\n",
                "order no\tamount_cents\tcurrency\tpsp_reference\r'42\t125 050\tUSD\t=\"ch_7\"\r",
                HEADER + "42,125050,USD,ch_7\n" + HEADER
            })
    void howeverItWasExportedItReadsTheSame(String text) throws IOException {
        assertThat(read(text, USUAL)).containsExactly(CHARGE);
    }

    @Test
    void optionsNameTheColumnsTheUnitAndTheCurrency() throws IOException {
        var named = Map.of(Layout.Column.ORDER, "주문 번호", Layout.Column.AMOUNT, "금액", Layout.Column.CHARGE, "id");
        assertThat(read(
                        "id,금액,주문 번호\nch_7,1250.5,42",
                        new Layout(named, Layout.Unit.MAJOR, Currency.getInstance("USD"))))
                .containsExactly(CHARGE);
    }

    @Test
    void idsAreSpelledAsTheServiceSpellsThem() throws IOException {
        assertThat(read(
                        HEADER
                                + "0F8FAD5B-D9CB-469F-A165-70867728950E,1,USD,A\n007,1,USD,a\n'1.000,1,USD,b\nAb12e4,1,USD,c\n"
                                + "1234567890123456000,1,USD,d\n",
                        USUAL))
                .extracting(LedgerInput.Import::orderId)
                .containsExactlyInAnyOrder(
                        "0f8fad5b-d9cb-469f-a165-70867728950e", "007", "1.000", "Ab12e4", "1234567890123456000");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "1.2E+11,1,USD,ch_2 | a spreadsheet has made a number of",
                "2,1,USD,8.83551E+15 | a spreadsheet has made a number of",
                "42.0,1,USD,ch_2 | a spreadsheet has made a number of",
                "\"1,042\",1,USD,ch_2 | a spreadsheet has made a number of",
                "1234567890123450000,1,USD,ch_2 | only zeros after its 15th digit",
                "2,1,USD,#N/A | is no id",
                "2,1,USD,NULL | is no id",
                "2,1,USD, | is no id",
                ",1,USD,ch_2 | is no id",
                "M\uFFFDller-1,1,USD,ch_2 | UTF-8",
                "2 | no ISO 4217",
                "2; 1; USD; ch_2 | no ISO 4217",
                "2,150.000,VND,ch_2 | could be 150 or 150000",
                "2,19.99,USD,ch_2 | no whole number of minor units",
                "2,-5,USD,ch_2 | not above zero",
                "2,1,XXX,ch_2 | not money",
                "2,1,250,USD,ch_2 | more cells than the header",
                "1,1,USD,ch_2 | line 2 has this order with another charge",
                "2,1,USD,ch_1 | line 2 gives the charge ch_1 to another order"
            })
    void whatCouldBeMisreadIsRefusedByItsLine(String row, String cause) {
        assertThatThrownBy(() -> read(HEADER + "1,1,USD,ch_1\n\n" + row, USUAL))
                .hasMessageContaining("Lines refused: 1.");
        assertThat(said).singleElement().asString().startsWith("Line 4").contains(cause);
    }

    @Test
    void theUnitIsNeverGuessed() throws IOException {
        String header = "order,amount,currency,charge\n";
        assertThatThrownBy(() -> read(header + "1,19.99,USD,a\n2,20,USD,b", USUAL))
                .hasMessageContaining("refused: 2.");
        assertThat(said).allMatch(line -> line.contains("--amount-unit"));
        assertThat(read(header + "1,20,VND,a", USUAL))
                .extracting(LedgerInput.Import::amount)
                .containsExactly(Money.of(20, "VND"));
        assertThatThrownBy(() -> read(HEADER, new Layout(Map.of(), Layout.Unit.MAJOR, null)))
                .hasMessageContaining("contradicts");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "42,1,USD,ch_7 | no header",
                "id,order_id,amount_minor,currency | --charge-column",
                "order_id,amount_minor,charge_id | --currency",
                "order_id,amount_minor,currency,charge_id,payment_id | chargeid and paymentid could each be meant"
            })
    void aHeaderThatWillNotDoIsExplained(String header, String cause) {
        assertThatThrownBy(() -> read(header, USUAL)).hasMessageContaining(cause);
    }

    @Test
    void aStatusThatDeniesTheChargeIsHeeded() {
        assertThatThrownBy(() -> read(
                        "status," + HEADER + "Partially refunded,1,1,USD,a\nFailed,2,1,USD,b\nshipped,3,1,USD,c",
                        USUAL))
                .hasMessageContaining("refused: 2.");
    }

    @Test
    void everyBadLineIsCountedAndTheFirstAreShown() {
        assertThatThrownBy(() -> read(HEADER + "1,x,USD,a\n".repeat(250), USUAL))
                .hasMessageContaining("250, of which the first 100");
        assertThat(said).hasSize(100);
    }

    private List<LedgerInput.Import> read(String text, Layout layout) throws IOException {
        Objections objections = new Objections();
        ChargeFile file = ChargeFile.read(Files.writeString(folder.resolve("charges.csv"), text), layout, objections);
        objections.raise(said::add);
        return file.charges().stream().map(OldCharge::toImport).toList();
    }
}
