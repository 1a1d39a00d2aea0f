package dev.payonce.cli;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.payonce.eventuate.EventuateSettings;
import dev.payonce.format.Binding;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.SetupException;
import dev.payonce.kafka.setup.Maintenance;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import java.io.PrintStream;
import java.time.Instant;
import net.sourceforge.argparse4j.impl.Arguments;
import net.sourceforge.argparse4j.inf.MutuallyExclusiveGroup;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;
import org.jspecify.annotations.Nullable;

/** {@code recover}: the way back from a ledger that is lost, and the end of the doubt that follows. */
public final class RecoverCommand extends ToolCommand<RecoverCommand.Sections> {
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Sections(
            @NotNull @Valid KafkaSettings kafka,
            @NotNull @Valid BankSection bank,
            @Valid @Nullable EventuateSettings eventuate) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record BankSection(
            @NotBlank(message = "is required: the one that the application has been charging under")
            String namespace) {}

    public RecoverCommand() {
        super("recover", "Goes on from a ledger that is lost, reset or copied, by asking the bank", Sections.class);
    }

    @Override
    public void configure(Subparser parser) {
        addConfigArgument(parser);
        parser.addArgument("--confirm")
                .action(Arguments.storeTrue())
                .help("does it; without this, only shows what would be done");
        MutuallyExclusiveGroup what = parser.addMutuallyExclusiveGroup();
        what.addArgument("--end").action(Arguments.storeTrue()).help("declares the ledger complete again");
        what.addArgument("--outputs")
                .action(Arguments.storeTrue())
                .help("only goes on with a new saga topic or dead-letter topic, after one was deleted");
    }

    @Override
    void run(Sections settings, Namespace arguments, PrintStream out) {
        String channel =
                settings.eventuate() == null ? null : settings.eventuate().channel();
        try (Maintenance application =
                new Maintenance(settings.kafka(), settings.bank().namespace(), channel)) {
            Runnable change = arguments.getBoolean("end")
                    ? end(application, out)
                    : arguments.getBoolean("outputs")
                            ? outputs(application, out)
                            : recovery(application, settings, out);
            if (arguments.getBoolean("confirm")) {
                change.run();
            } else {
                out.println("Nothing was changed. To do this, add: --confirm");
            }
        }
    }

    private static Runnable recovery(Maintenance application, Sections settings, PrintStream out) {
        Maintenance.Remains remains = application.remains();
        out.printf(
                "Application \"%s\", which charges as \"%s\":%n",
                settings.kafka().applicationId(), settings.bank().namespace());
        out.println(
                remains.keepsPayments()
                        ? "- The payments that are left in its ledger are kept. Its other internal topics are made anew."
                        : "- No payment is left in its ledger. Its internal topics are made anew.");
        out.printf("- Its input is read again from the start, which is %d offsets.%n", remains.offsetsToRead());
        out.println("- The bank is asked before each charge, refund or cancellation, until you run recover --end.");
        out.println(
                "- Outcomes that the ledger has lost are sent again under the same ids, and dead letters are written again.");
        return () -> {
            application.recover(System.currentTimeMillis());
            out.println("Done. Start the instances.");
        };
    }

    private static Runnable end(Maintenance application, PrintStream out) {
        Binding.Doubt doubt =
                application.doubt().orElseThrow(() -> new SetupException("The ledger is not marked as incomplete."));
        application.requireCaughtUp(doubt);
        out.printf(
                "The ledger may be incomplete since %s, because %s. The old records have been read.%n",
                Instant.ofEpochMilli(doubt.since()), doubt.why());
        out.println(
                "Once this is ended, an order that the ledger does not know counts as never charged. Wait for as long as"
                        + " an order that had left the topic by then may still be cancelled or sent again.");
        return () -> {
            application.endDoubt();
            out.println("Ended. Each instance goes on asking the bank first until its next restart.");
        };
    }

    private static Runnable outputs(Maintenance application, PrintStream out) {
        out.println(
                "The saga topic and the dead-letter topic are created if missing, and taken as they are. What waits is then"
                        + " written to them. What a deleted one held is not written again.");
        return () -> {
            application.acceptOutputs();
            out.println("Done.");
        };
    }
}
