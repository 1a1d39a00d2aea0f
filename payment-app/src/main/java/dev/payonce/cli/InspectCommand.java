package dev.payonce.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.outbox.Decoded;
import dev.payonce.outbox.InputSettings;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.registry.RegistrySettings;
import dev.payonce.registry.SchemaRegistry;
import dev.payonce.topology.stage.ChargeFrom;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.sourceforge.argparse4j.impl.Arguments;
import net.sourceforge.argparse4j.inf.MutuallyExclusiveGroup;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** {@code inspect}: what would be charged, and why. It writes nothing anywhere. */
public final class InspectCommand extends ToolCommand<InspectCommand.Sections> {
    private static final int SCHEMA_TRIES = 30;
    private static final long SCHEMA_PAUSE_MILLIS = 100;

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Sections(
            @Nullable ChargeFrom chargeFrom,
            @NotNull @Valid InputSettings input,
            @NotNull @Valid RegistrySettings schemaRegistry,
            @NotNull @Valid KafkaSettings kafka) {}

    public InspectCommand() {
        super("inspect", "Shows what would be charged for the last records of a topic, or for a file", Sections.class);
    }

    @Override
    public void configure(Subparser parser) {
        addConfigArgument(parser);
        MutuallyExclusiveGroup source = parser.addMutuallyExclusiveGroup();
        source.addArgument("--topic").help("the topic to read, if not ORDERS_TOPIC");
        source.addArgument("--file").help("a file of values, each starting on a new line");
        parser.addArgument("--last")
                .type(Integer.class)
                .choices(Arguments.range(1, 100_000))
                .setDefault(20)
                .metavar("N")
                .help("how many records of the topic");
        parser.addArgument("--header")
                .action(Arguments.append())
                .metavar("NAME=VALUE")
                .help("a header for the values in the file; may be repeated");
        parser.addArgument("--key").help("the key for the values in the file");
    }

    @Override
    void run(Sections settings, Namespace arguments, PrintStream out) throws IOException, InterruptedException {
        List<Sample> samples = samples(settings.kafka(), arguments);
        InputSettings input = settings.input();
        out.printf(
                "Amounts are read from %s in %s units. The default currency is %s.%n%n",
                input.amountField(), input.amountUnit(), input.defaultCurrency());
        DryRun dryRun = new DryRun(requireNonNullElse(settings.chargeFrom(), ChargeFrom.BEGINNING));
        Map<String, Integer> tally = new TreeMap<>();
        try (SchemaRegistry registry = new SchemaRegistry(settings.schemaRegistry())) {
            OutboxDecoder decoder = new OutboxDecoder(input, registry, false);
            int tries = SCHEMA_TRIES;
            for (Sample sample : samples) {
                Decoded decoded = sample.decode(decoder);
                for (; decoded instanceof Decoded.AwaitingSchema && tries > 0; tries--) {
                    Thread.sleep(SCHEMA_PAUSE_MILLIS);
                    decoded = sample.decode(decoder);
                }
                DryRun.Line line = dryRun.next(decoded, sample.timestamp());
                out.printf("%-10s %-12s %s%n", sample.place(), line.verdict(), Printable.of(line.why()));
                tally.merge(line.verdict(), 1, Integer::sum);
            }
            registry.outage().ifPresent(out::println);
        }
        out.printf("%nRecords: %d", samples.size());
        tally.forEach((verdict, count) -> out.printf(", %s: %d", verdict, count));
        out.println(". Nothing was charged or written.");
    }

    private static List<Sample> samples(KafkaSettings kafka, Namespace arguments) throws IOException {
        String file = arguments.getString("file");
        if (file == null) {
            return Sample.lastOf(
                    kafka,
                    requireNonNullElse(
                            arguments.getString("topic"), kafka.ordersTopics().get(0)),
                    arguments.getInt("last"));
        }
        Headers headers = new RecordHeaders();
        for (String header : requireNonNullElse(arguments.<String>getList("header"), List.<String>of())) {
            String[] parts = header.split("=", 2);
            if (parts.length < 2) {
                throw new IllegalArgumentException("--header takes NAME=VALUE, such as eventType=OrderCreated.");
            }
            headers.add(parts[0], parts[1].getBytes(UTF_8));
        }
        String key = arguments.getString("key");
        return Sample.allOf(Path.of(file), key == null ? null : key.getBytes(UTF_8), headers);
    }
}
