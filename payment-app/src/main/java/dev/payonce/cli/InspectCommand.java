package dev.payonce.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.payonce.cli.preview.Preview;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.outbox.InputSettings;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.registry.RegistrySettings;
import dev.payonce.registry.SchemaRegistry;
import dev.payonce.topology.stage.ChargeFrom;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.io.IOException;
import java.io.PrintStream;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;
import org.jspecify.annotations.Nullable;

/** {@code inspect}: what would be charged, and why. It writes nothing anywhere. */
public final class InspectCommand extends ToolCommand<InspectCommand.Sections> {
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Sections(
            @Nullable ChargeFrom chargeFrom,
            @NotNull @Valid InputSettings input,
            @NotNull ProviderSection bank,
            @NotNull @Valid RegistrySettings schemaRegistry,
            @NotNull @Valid KafkaSettings kafka) {}

    public InspectCommand() {
        super("inspect", "Shows what would be charged for the last records of a topic, or for a file", Sections.class);
    }

    @Override
    public void configure(Subparser parser) {
        addConfigArgument(parser);
        SampleArguments.addTo(parser, 20);
    }

    @Override
    @SuppressWarnings("SystemExitOutsideMain")
    void run(Sections settings, Namespace arguments, PrintStream out) throws IOException {
        SampleArguments source = new SampleArguments(arguments, settings.kafka());
        ChargeFrom chargeFrom = requireNonNullElse(settings.chargeFrom(), ChargeFrom.BEGINNING);
        InspectReport report = new InspectReport(line -> out.println(Printable.of(line)));
        Preview preview;
        try (SchemaRegistry registry = new SchemaRegistry(settings.schemaRegistry())) {
            OutboxDecoder decoder = new OutboxDecoder(
                    settings.input(), registry, settings.bank().needsPayer());
            preview = Preview.of(source.read(), decoder, chargeFrom);
            report.settings(settings.input(), chargeFrom, settings.bank());
            report.records(preview);
            registry.outage().ifPresent(out::println);
        }
        source.hintsFor(preview).forEach(out::println);
        report.totals(preview);
        InspectReport.whyNothingIsCharged(preview).ifPresent(failure -> {
            System.err.println("Nothing would be charged. " + failure.why());
            System.exit(failure.exitCode());
        });
    }
}
