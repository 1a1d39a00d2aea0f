package dev.payonce.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.google.common.base.Splitter;
import dev.payonce.cli.reread.Choice;
import dev.payonce.cli.reread.Rereading;
import dev.payonce.cli.reread.Triage;
import dev.payonce.deadletters.DeadLetterTopic;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.outbox.InputSettings;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.registry.RegistrySettings;
import dev.payonce.registry.SchemaRegistry;
import dev.payonce.runtime.InputDigest;
import dev.payonce.topology.stage.ChargeFrom;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import net.sourceforge.argparse4j.impl.Arguments;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;

/** {@code reread}: undoes the skipping of a type, once the settings list it. */
public final class RereadCommand extends ToolCommand<RereadCommand.Sections> {
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Sections(
            @NotNull(message = "is required: give this command the service's CHARGE_FROM")
            ChargeFrom chargeFrom,

            @NotNull @Valid InputSettings input,
            @NotNull @Valid RegistrySettings schemaRegistry,
            @NotNull @Valid KafkaSettings kafka) {}

    public RereadCommand() {
        super("reread", "Has the running service read the records of a type that it skipped", Sections.class);
    }

    @Override
    public void configure(Subparser parser) {
        addConfigArgument(parser);
        parser.addArgument("--type")
                .action(Arguments.append())
                .metavar("TYPE")
                .help(
                        "a type that is now in CHARGE_EVENT or CANCEL_EVENT; may be repeated. Without it, the types are only listed");
        parser.addArgument("--since")
                .type(SelectionArguments::instant)
                .metavar("TIME")
                .help("written at or after, such as 2027-03-01T09:00:00Z");
        parser.addArgument("--until")
                .type(SelectionArguments::instant)
                .metavar("TIME")
                .help("written at or before");
        parser.addArgument("--dry-run")
                .action(Arguments.storeTrue())
                .help("shows what is selected, and changes nothing");
    }

    @Override
    void run(Sections settings, Namespace arguments, PrintStream out) {
        Choice choice = new Choice(
                requireNonNullElse(arguments.<String>getList("type"), List.<String>of()).stream()
                        .flatMap(Splitter.on(',')::splitToStream)
                        .toList(),
                requireNonNullElse(arguments.get("since"), Instant.MIN),
                requireNonNullElse(arguments.get("until"), Instant.MAX));
        if (choice.since().isAfter(choice.until())) {
            throw new IllegalArgumentException("--since must not be after --until.");
        }
        try (SchemaRegistry registry = new SchemaRegistry(settings.schemaRegistry())) {
            // Whether an order has the payer that it needs is left to the service.
            Triage triage = new Triage(
                    new OutboxDecoder(settings.input(), registry, /* needsPayer= */ false),
                    settings.chargeFrom(),
                    choice,
                    new DeadLetterTopic(settings.kafka()).hasLetter());
            InputDigest digest = InputDigest.of(settings.input(), settings.chargeFrom());
            try (Rereading rereading = new Rereading(settings.kafka(), digest, triage, out)) {
                rereading.run(arguments.getBoolean("dry_run"));
            }
        }
    }
}
