package dev.payonce.cli;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.payonce.bank.Bank;
import dev.payonce.bank.BankSettings;
import dev.payonce.cli.takeover.ChargeImport;
import dev.payonce.cli.takeover.Layout;
import dev.payonce.cli.takeover.Layout.Column;
import dev.payonce.eventuate.EventuateSettings;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.SetupException;
import dev.payonce.kafka.setup.Applicant;
import dev.payonce.kafka.setup.ClusterSetup;
import dev.payonce.outbox.InputSettings;
import dev.payonce.runtime.SettingsToPin;
import dev.payonce.topology.stage.ChargeFrom;
import io.dropwizard.jersey.validation.Validators;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Currency;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import net.sourceforge.argparse4j.impl.Arguments;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;
import org.jspecify.annotations.Nullable;

/** {@code import}: puts the charges of the previous system into the ledger. */
public final class ImportCommand extends ToolCommand<ImportCommand.Sections> {
    private static final int DEFAULT_PORT = 8080;

    /** The last three are needed, and validated, only before the service's first start. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Sections(
            @NotNull @Valid KafkaSettings kafka,
            @NotNull @Valid BankSettings bank,
            @Nullable ChargeFrom chargeFrom,
            @Nullable InputSettings input,
            @Nullable EventuateSettings eventuate) {}

    public ImportCommand() {
        super(
                "import",
                "Takes over another system's charges, so that they are protected and can be refunded",
                Sections.class);
    }

    @Override
    public void configure(Subparser parser) {
        addConfigArgument(parser);
        parser.addArgument("charges")
                .help("CSV with the columns order_id, amount_minor or amount_major, currency and charge_id");
        parser.addArgument("--dry-run").action(Arguments.storeTrue()).help("checks everything, and writes nothing");
        for (Column column : Column.values()) {
            parser.addArgument(column.option())
                    .dest(column.name())
                    .metavar("NAME")
                    .help("if it has another name");
        }
        parser.addArgument("--amount-unit")
                .type(Arguments.caseInsensitiveEnumType(Layout.Unit.class))
                .help("major for 19.99 and minor for 1999, if the column's name does not say");
        parser.addArgument("--currency").metavar("CODE").help("of every row, if the file has no column for it");
        parser.addArgument("--trust-ids")
                .action(Arguments.storeTrue())
                .help("does not ask the bank; a wrong id will then refund another customer's charge");
    }

    @Override
    void run(Sections settings, Namespace arguments, PrintStream out) throws IOException, InterruptedException {
        Path file = Path.of(arguments.getString("charges"));
        boolean dryRun = arguments.getBoolean("dry_run");
        try (ChargeImport charges =
                new ChargeImport(file, layout(arguments), settings.kafka(), line -> out.println(Printable.of(line)))) {
            Runnable setUp = dryRun || charges.hasALedger() ? () -> {} : ledgerSetUp(settings, out);
            if (arguments.getBoolean("trust_ids")) {
                out.println("The bank was not asked, so the ids were NOT checked.");
            } else {
                charges.checkWith(settings.bank());
            }
            if (dryRun) {
                charges.preview();
            } else {
                charges.write(setUp);
            }
        }
    }

    /** Sets the application up as its first start would, so that the service does not take the rows for a lost ledger's. */
    private static Runnable ledgerSetUp(Sections settings, PrintStream out) {
        KafkaSettings kafka = settings.kafka();
        ChargeFrom chargeFrom = settings.chargeFrom();
        InputSettings input = settings.input();
        if (chargeFrom == null
                || input == null
                || !Validators.newValidator().validate(input).isEmpty()) {
            throw new IllegalArgumentException(
                    "Application \"" + kafka.applicationId() + "\" has no ledger yet. Check"
                            + " APPLICATION_ID. Then start the service first, or give this command all the service's variables.");
        }
        return () -> {
            try (Bank bank = settings.bank().provider().build(settings.bank())) {
                Applicant applicant = new Applicant(
                        settings.bank().namespace(),
                        new SettingsToPin(chargeFrom, input, settings.bank()).pins(Instant.now()),
                        bank,
                        kafka.stateDirFor(DEFAULT_PORT),
                        settings.eventuate() == null
                                ? null
                                : settings.eventuate().channel());
                ClusterSetup.of(kafka, applicant, InstantSource.system()).close();
            } catch (IOException e) {
                throw new SetupException("The application cannot be set up: " + e.getMessage());
            }
            out.printf(
                    "Application \"%s\" had never started, and is now set up. Start it with these settings.%n",
                    kafka.applicationId());
        };
    }

    private static Layout layout(Namespace arguments) {
        Map<Column, String> named = new EnumMap<>(Column.class);
        for (Column column : Column.values()) {
            Optional.ofNullable(arguments.getString(column.name())).ifPresent(name -> named.put(column, name));
        }
        String currency = arguments.getString("currency");
        try {
            return new Layout(
                    named,
                    arguments.get("amount_unit"),
                    currency == null ? null : Currency.getInstance(currency.toUpperCase(Locale.ROOT)));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("--currency takes an ISO 4217 code, such as USD.", e);
        }
    }
}
