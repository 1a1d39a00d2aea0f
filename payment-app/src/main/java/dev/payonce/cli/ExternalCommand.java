package dev.payonce.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.payonce.cli.takeover.ExternalOrders;
import dev.payonce.cli.takeover.Period;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.LedgerLog;
import dev.payonce.outbox.InputSettings;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.registry.RegistrySettings;
import dev.payonce.registry.SchemaRegistry;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import net.sourceforge.argparse4j.impl.Arguments;
import net.sourceforge.argparse4j.inf.MutuallyExclusiveGroup;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;
import net.sourceforge.argparse4j.inf.Subparsers;

/** {@code external list} and {@code external release}. */
public final class ExternalCommand extends ToolCommand<ExternalCommand.Sections> {
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Sections(
            @NotNull @Valid InputSettings input,
            @NotNull @Valid RegistrySettings schemaRegistry,
            @NotNull @Valid KafkaSettings kafka) {}

    public ExternalCommand() {
        super("external", "Lists the orders that are set aside as another system's, or releases them", Sections.class);
    }

    @Override
    public void configure(Subparser parser) {
        Subparsers actions = parser.addSubparsers().dest("action");
        Subparser list = actions.addParser("list").help("shows each with its times, cause and amount");
        Subparser release = actions.addParser("release").help("has the service charge those of a period");
        for (Subparser action : List.of(list, release)) {
            addConfigArgument(action);
            action.addArgument("--since")
                    .type(SelectionArguments::instant)
                    .metavar("TIME")
                    .required(action.equals(release))
                    .help("whose record is from this time on, such as 2027-03-01T09:00:00Z");
            action.addArgument("--until")
                    .type(SelectionArguments::instant)
                    .metavar("TIME")
                    .help("whose record is from before this time");
            action.addArgument("--or-set-aside")
                    .action(Arguments.storeTrue())
                    .help("dates an order whose record is gone by when it was set aside");
        }
        MutuallyExclusiveGroup way = release.addMutuallyExclusiveGroup();
        way.addArgument("--dry-run")
                .action(Arguments.storeTrue())
                .help("shows the count and the totals, and changes nothing; this is the default");
        way.addArgument("--charge")
                .action(Arguments.storeTrue())
                .help("CHARGES those orders, on your word that nobody has");
    }

    @Override
    void run(Sections settings, Namespace arguments, PrintStream out) {
        Period period = period(arguments);
        ExternalOrders orders;
        try (SchemaRegistry registry = new SchemaRegistry(settings.schemaRegistry())) {
            orders = ExternalOrders.read(
                    settings.kafka(),
                    new OutboxDecoder(settings.input(), registry, false),
                    line -> out.println(Printable.of(line)));
        }
        if (arguments.getString("action").equals("list")) {
            orders.list(period);
            return;
        }
        List<String> chosen = orders.preview(period);
        if (arguments.getBoolean("charge")) {
            orders.release(chosen, new LedgerLog(settings.kafka()));
        } else {
            out.println("Nothing was changed. If no other system has charged these orders, add --charge.");
        }
    }

    private static Period period(Namespace arguments) {
        Instant since = arguments.get("since");
        Instant until = arguments.get("until");
        return since == null && until == null
                ? Period.ALWAYS
                : new Period(
                        requireNonNullElse(since, Instant.MIN),
                        requireNonNullElse(until, Instant.MAX),
                        arguments.getBoolean("or_set_aside"));
    }
}
