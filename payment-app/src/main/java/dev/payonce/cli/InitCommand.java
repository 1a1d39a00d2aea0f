package dev.payonce.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.payonce.cli.init.Dialogue;
import dev.payonce.cli.init.Setup;
import dev.payonce.cli.init.VariablesFile;
import dev.payonce.cli.preview.InputVariables;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.outbox.InputSettings;
import dev.payonce.registry.RegistrySettings;
import dev.payonce.registry.SchemaRegistry;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import net.sourceforge.argparse4j.impl.Arguments;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;
import org.jspecify.annotations.Nullable;

/** {@code init}: finds the input settings for a topic, and writes them to a file. It writes nothing to Kafka. */
public final class InitCommand extends ToolCommand<InitCommand.Sections> {
    /** The input is validated later, because its required settings may be missing here. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Sections(
            @Nullable String chargeFrom,
            @NotNull InputSettings input,
            @NotNull ProviderSection bank,
            @NotNull @Valid RegistrySettings schemaRegistry,
            @NotNull @Valid KafkaSettings kafka) {}

    public InitCommand() {
        super("init", "Finds the settings for the last records of a topic, and writes them to a file", Sections.class);
    }

    @Override
    public void configure(Subparser parser) {
        addConfigArgument(parser);
        SampleArguments.addTo(parser, 500);
        parser.addArgument("--output")
                .setDefault("payonce.env")
                .metavar("PATH")
                .help("the file of variables to write; payonce.env unless given");
        parser.addArgument("--force").action(Arguments.storeTrue()).help("replace that file if it exists");
        parser.addArgument("--no-questions")
                .action(Arguments.storeTrue())
                .help("exit with 2 where a question would be asked");
        parser.addArgument("--amount-unit").choices("major", "minor").help("in place of AMOUNT_UNIT");
        parser.addArgument("--charge-from").metavar("WHEN").help("in place of CHARGE_FROM");
    }

    @Override
    @SuppressWarnings("SystemExitOutsideMain")
    void run(Sections settings, Namespace arguments, PrintStream out) throws IOException {
        Consumer<String> say = line -> out.println(Printable.of(line));
        Dialogue dialogue = arguments.getBoolean("no_questions")
                ? Dialogue.withNobody(say)
                : new Dialogue(new InputStreamReader(System.in, UTF_8), say);
        Path output = Path.of(arguments.getString("output"));
        boolean replace = arguments.getBoolean("force")
                || (Files.exists(output) && dialogue.agrees(output + " exists. Replace it?"));
        if (Files.exists(output) && !replace) {
            throw new IllegalArgumentException(
                    output + " exists, and is left as it is. Give --force to replace it, or another --output.");
        }
        SampleArguments source = new SampleArguments(arguments, settings.kafka());
        Map<String, String> answers = answers(settings, arguments);
        if (!source.isFile()) {
            answers.put("ORDERS_TOPIC", String.join(",", source.topics()));
        }
        Setup.Result result;
        try (SchemaRegistry registry = new SchemaRegistry(settings.schemaRegistry())) {
            result = new Setup(source.read(), registry, settings.bank().needsPayer(), dialogue).run(answers);
        }
        source.hintsFor(result.preview()).forEach(out::println);
        if (result.isUsable()) {
            VariablesFile.write(output, result.variables(), replace);
            dialogue.say("Wrote " + output + ". Load it with: . "
                    + VariablesFile.quoted(output.toAbsolutePath().toString()));
        }
        if (result.exitCode() != 0) {
            result.shortfall().lines().map(Printable::of).forEach(System.err::println);
            System.exit(result.exitCode());
        }
    }

    /** What the options, the environment or an edited {@code config.yml} have set. A default is no answer. */
    private static Map<String, String> answers(Sections settings, Namespace arguments) {
        Map<String, String> answers = InputVariables.of(settings.input());
        answers.entrySet()
                .removeIf(setting -> setting.getValue().equals(InputVariables.defaultOf(setting.getKey()))
                        && System.getenv().getOrDefault(setting.getKey(), "").isBlank());
        Optional.ofNullable(arguments.getString("amount_unit")).ifPresent(unit -> answers.put("AMOUNT_UNIT", unit));
        Optional.ofNullable(arguments.getString("charge_from"))
                .or(() -> Optional.ofNullable(settings.chargeFrom()))
                .ifPresent(start -> answers.put("CHARGE_FROM", start));
        return answers;
    }
}
