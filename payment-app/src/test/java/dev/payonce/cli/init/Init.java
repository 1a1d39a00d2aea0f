package dev.payonce.cli.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.cli.preview.Preview;
import dev.payonce.cli.preview.Sample;
import dev.payonce.outbox.InputSettings;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.registry.SchemaRegistry;
import dev.payonce.topology.stage.ChargeFrom;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** Runs {@code init} on records that a test writes. In all text, ` stands for a double quote. */
final class Init {
    final List<Sample> samples = new ArrayList<>();
    final List<String> said = new ArrayList<>();
    final Map<String, String> answers =
            new HashMap<>(Map.of("AMOUNT_UNIT", "major", "CHARGE_FROM", "beginning", "DEFAULT_CURRENCY", "USD"));
    boolean needsPayer;

    private final SchemaRegistry registry;

    Init(SchemaRegistry registry) {
        this.registry = registry;
    }

    /** A record as the outbox router sends it, under an event id of its own. */
    Init routed(String type, String key, String payload) {
        return record(key, payload, "id=e" + samples.size(), "eventType=" + type);
    }

    Init record(String key, String value, String... headers) {
        Headers all = new RecordHeaders();
        for (String header : headers) {
            String[] parts = header.split("=", 2);
            all.add(parts[0], parts[1].getBytes(UTF_8));
        }
        return record(
                key == null ? null : key.getBytes(UTF_8),
                value.replace('`', '"').getBytes(UTF_8),
                all);
    }

    Init record(byte[] key, byte[] value, Headers headers) {
        samples.add(new Sample("0:" + samples.size(), 0, key, value, headers));
        return this;
    }

    Setup.Result run(String... typed) throws IOException {
        said.clear();
        Dialogue dialogue = new Dialogue(new StringReader(String.join("\n", typed)), said::add);
        return new Setup(samples, registry, needsPayer, dialogue).run(answers);
    }

    /** The variables that the last run asked about. */
    List<String> asked() {
        return said.stream()
                .filter(line -> line.matches("[A-Z_]+: .*"))
                .map(line -> line.split(":", 2)[0])
                .toList();
    }

    String transcript() {
        return String.join("\n", said);
    }

    /** What the service would do with the records under the variables of the file, and nothing else. */
    Preview served(Setup.Result result) {
        return Preview.of(
                samples,
                new OutboxDecoder(InputSettings.of(result.variables()), registry, needsPayer),
                ChargeFrom.BEGINNING);
    }

    /** Such as "7 19.99 USD", "7 cancel" or "dead letter", for each record that is not skipped. */
    List<String> outcomes(Setup.Result result) {
        assertThat(result.exitCode()).as(this::transcript).isZero();
        return served(result).entries().stream()
                .filter(entry -> !entry.line().verdict().equals("skip"))
                .map(entry -> entry.line().verdict().equals("charge")
                        ? entry.order().orElseThrow().orderId() + " "
                                + entry.order().orElseThrow().amount()
                        : entry.event().map(event -> event.orderId() + " ").orElse("")
                                + entry.line().verdict())
                .toList();
    }
}
