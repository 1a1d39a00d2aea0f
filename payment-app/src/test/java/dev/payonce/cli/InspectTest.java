package dev.payonce.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.cli.preview.Preview;
import dev.payonce.cli.preview.Sample;
import dev.payonce.outbox.Decoding;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.payment.Refusal;
import dev.payonce.registry.FakeRegistry;
import dev.payonce.registry.SchemaRegistry;
import dev.payonce.topology.stage.ChargeFrom;
import io.dropwizard.jackson.Jackson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InspectTest {
    private static final String ORDER = "{'event_type':'OrderCreated','order_id':7,'total':5}";

    @AutoClose
    private static final FakeRegistry FAKE = new FakeRegistry();

    @AutoClose
    private static final SchemaRegistry REGISTRY = FAKE.client();

    @TempDir
    Path folder;

    @Test
    void namesEachSkippedTypeAndSaysWhichOrdersHaveAPayer() throws IOException {
        Preview preview = preview(ChargeFrom.BEGINNING, false, """
                {'event_type':'OrderCreated','order_id':7,'total':5,'customer_id':'cus_1','payment_method':'pm_1'}
                {'event_type':'OrderCreated','order_id':8,'total':6}
                {'event_type':'OrderShipped'}
                {'event_type':'OrderShipped'}
                """);
        List<String> lines = new ArrayList<>();
        InspectReport report = new InspectReport(lines::add);

        report.records(preview);
        report.totals(preview);

        assertThat(lines)
                .containsExactly(
                        "#1         charge       5.00 USD for order 7, event e1: OrderCreated; payer: customer and payment method",
                        "#2         charge       6.00 USD for order 8, event e2: OrderCreated; payer: none",
                        "#3         skip         other type: OrderShipped",
                        "#4         skip         other type: OrderShipped",
                        "",
                        "Skipped type OrderShipped: 2",
                        "Records: 4, charge: 2, skip: 2. Nothing was charged or written.");
        assertThat(InspectReport.whyNothingIsCharged(preview)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                                                    | no records
            {'event_type':'OrderShipped'}                         | CHARGE_EVENT
            {'event_type':'OrderCreated','order_id':7}            | dead letter
            {'event_type':'OrderCreated','order_id':7,'total':0}  | zero
            {'event_type':'OrderCancelled','order_id':7}          | --last
            """)
    void saysWhyNothingWouldBeCharged(String values, String why) throws IOException {
        InspectReport.Failure failure = InspectReport.whyNothingIsCharged(preview(ChargeFrom.BEGINNING, false, values))
                .orElseThrow();

        assertThat(failure.exitCode()).isEqualTo(2);
        assertThat(failure.why()).contains(why);
    }

    @Test
    void anOrderNeedsItsPayerOnlyIfItIsOursToCharge() throws IOException {
        assertThat(preview(ChargeFrom.BEGINNING, true, ORDER).refusedFor(Refusal.Reason.NO_PAYER))
                .isOne();
        assertThat(InspectReport.whyNothingIsCharged(preview(new ChargeFrom(Long.MAX_VALUE), true, ORDER)))
                .map(InspectReport.Failure::exitCode)
                .contains(3);
    }

    @ParameterizedTest
    @CsvSource({"stripe,needs a payer", "http,needs no payer", "acme,it is not known"})
    void aProviderIsAskedWithoutItsSecrets(String type, String said) throws IOException {
        String bank = "{\"timeout\":\"1s\",\"provider\":{\"type\":\"" + type + "\",\"url\":null,\"http\":\"1.1\"}}";

        assertThat(Jackson.newObjectMapper()
                        .readValue(bank, ProviderSection.class)
                        .describe())
                .contains(said);
    }

    @Test
    void aFileHoldsValuesOnOneLineEachOrIndented() throws IOException {
        assertThat(samples("\n{'a':1}\r\n{\n  'b': [\n    {'é': 2}\n  ]\n}\n\n'{}'"))
                .map(sample -> new String(sample.value(), UTF_8).replaceAll("\\s", ""))
                .containsExactly("{\"a\":1}", "{\"b\":[{\"é\":2}]}", "\"{}\"");
    }

    @Test
    void anIdCannotForgeALine() {
        assertThat(Printable.of("7\n#2 charge $1 \u001b[2J")).isEqualTo("7<U+000A>#2 charge $1 <U+001B>[2J");
    }

    private Preview preview(ChargeFrom chargeFrom, boolean needsPayer, String values) throws IOException {
        return Preview.of(samples(values), new OutboxDecoder(Decoding.DOLLARS, REGISTRY, needsPayer), chargeFrom);
    }

    private List<Sample> samples(String values) throws IOException {
        Path file = Files.writeString(folder.resolve("orders.json"), values.replace('\'', '"'));
        return Sample.allOf(file, null, Map.of("id", "e{n}"));
    }
}
