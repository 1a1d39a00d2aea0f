package dev.payonce.cli;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.google.common.base.Splitter;
import dev.payonce.bank.BankSettings;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.SetupException;
import dev.payonce.kafka.setup.Maintenance;
import dev.payonce.kafka.setup.Pins;
import dev.payonce.outbox.InputSettings;
import dev.payonce.runtime.SettingsToPin;
import dev.payonce.topology.stage.ChargeFrom;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;

/** {@code pin}: shows how the given settings differ from the pinned ones, and pins them in their place. */
public final class PinCommand extends ToolCommand<PinCommand.Sections> {
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Sections(
            @NotNull(message = "is required: give this command all the settings that the service is to have")
            ChargeFrom chargeFrom,

            @NotNull @Valid InputSettings input,
            @NotNull @Valid BankSettings bank,
            @NotNull @Valid KafkaSettings kafka) {}

    public PinCommand() {
        super("pin", "Shows what changing a pinned setting would do, or changes it", Sections.class);
    }

    @Override
    public void configure(Subparser parser) {
        addConfigArgument(parser);
        parser.addArgument("--confirm")
                .metavar("NAMES")
                .help("makes the change; name each setting that differs, with commas between");
    }

    @Override
    void run(Sections settings, Namespace arguments, PrintStream out) {
        Pins pins = pinsOf(settings);
        try (Maintenance application =
                new Maintenance(settings.kafka(), settings.bank().namespace(), null)) {
            List<Pins.Difference> differences = application.differences(pins);
            if (differences.isEmpty()) {
                out.println("These are the pinned settings. Nothing was changed.");
                return;
            }
            differences.forEach(each -> out.printf("%s.%n  %s%n", Printable.of(each.toString()), each.consequence()));
            out.println("Instances that run under the old settings stop at once.");
            String names = Pins.namesOf(differences);
            String confirmed = arguments.getString("confirm");
            if (confirmed == null) {
                out.printf("Nothing was changed. To change it, add: --confirm %s%n", names);
            } else if (setOf(confirmed).equals(setOf(names))) {
                application.pin(pins);
                out.println("Pinned. Start every instance with these settings.");
            } else {
                throw new IllegalArgumentException(
                        "Nothing was changed: --confirm must name exactly what differs, which is " + names + ".");
            }
        }
    }

    private static Pins pinsOf(Sections settings) {
        try {
            return new SettingsToPin(settings.chargeFrom(), settings.input(), settings.bank()).pins(Instant.now());
        } catch (IOException e) {
            throw new SetupException("The bank does not say who it is: " + e.getMessage());
        }
    }

    private static Set<String> setOf(String names) {
        return Set.copyOf(Splitter.on(',').trimResults().splitToList(names.toUpperCase(Locale.ROOT)));
    }
}
