package dev.payonce.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.payonce.cli.reconcile.Difference;
import dev.payonce.cli.reconcile.Reconciliation;
import dev.payonce.cli.reconcile.Statement;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.LedgerLog;
import dev.payonce.payment.PaymentIds;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;

/** {@code reconcile}: compares the ledger in Kafka with a bank statement. It needs no running instance. */
public final class ReconcileCommand extends ToolCommand<ReconcileCommand.Sections> {
    /** 1 is taken: the comparison could not be made. */
    private static final int DIFFERENCES_FOUND = 2;

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Sections(
            @NotNull @Valid KafkaSettings kafka,
            @NotNull @Valid BankSection bank) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record BankSection(
            @NotBlank(message = "is required: the one that the service runs with")
            String namespace) {}

    public ReconcileCommand() {
        super(
                "reconcile",
                "Compares the ledger with a bank statement, and exits with 2 if they differ",
                Sections.class);
    }

    @Override
    public void configure(Subparser parser) {
        addConfigArgument(parser);
        parser.addArgument("statement").help("the statement, as CSV");
        parser.addArgument("--since")
                .type(SelectionArguments::instant)
                .metavar("TIME")
                .help("when the statement begins, such as 2027-03-01T00:00:00+07:00");
        parser.addArgument("--until")
                .type(SelectionArguments::instant)
                .metavar("TIME")
                .help("when it ends");
    }

    @Override
    @SuppressWarnings("SystemExitOutsideMain")
    void run(Sections settings, Namespace arguments, PrintStream out) throws IOException {
        Reconciliation reconciliation = new Reconciliation(
                new PaymentIds(settings.bank().namespace()),
                requireNonNullElse(arguments.get("since"), Instant.MIN),
                requireNonNullElse(arguments.get("until"), Instant.MAX));
        try {
            Statement.read(Path.of(arguments.getString("statement")), reconciliation::add);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(Printable.of(String.valueOf(e.getMessage())), e);
        }
        new LedgerLog(settings.kafka()).forEachPayment(reconciliation::check);
        Reconciliation.Report report = reconciliation.report();
        for (Difference difference : report.differences()) {
            out.println("%-17s %s"
                    .formatted(
                            difference.kind().code(), Printable.of(difference.subject() + ": " + difference.detail())));
        }
        out.printf(
                "Differences: %d. Matched: %d. Still open: %d. Lines of other shops or systems: %d.%n",
                report.differences().size(), report.matched(), report.unsettled(), report.others());
        if (!report.differences().isEmpty()) {
            System.exit(DIFFERENCES_FOUND);
        }
    }
}
