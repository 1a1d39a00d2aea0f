package dev.payonce.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import com.google.common.base.Throwables;
import dev.payonce.kafka.SetupException;
import io.dropwizard.configuration.ConfigurationException;
import io.dropwizard.configuration.ConfigurationFactoryFactory;
import io.dropwizard.core.cli.Cli;
import io.dropwizard.core.cli.Command;
import io.dropwizard.core.setup.Bootstrap;
import io.dropwizard.logging.common.LoggingUtil;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;

/** A command that reads only the sections {@code S} of {@code config.yml}, and so asks for no setting that it does not use. */
abstract class ToolCommand<S> extends Command {
    private final Class<S> sections;

    ToolCommand(String name, String description, Class<S> sections) {
        super(name, description);
        this.sections = sections;
    }

    abstract void run(S settings, Namespace arguments, PrintStream out) throws IOException, InterruptedException;

    static void addConfigArgument(Subparser parser) {
        parser.addArgument("config").nargs("?").setDefault("config.yml").help("the service's configuration file");
    }

    @Override
    @SuppressWarnings("unchecked") // The factory reads any class; only Bootstrap ties it to the service's.
    public final void run(Bootstrap<?> bootstrap, Namespace arguments) throws Exception {
        LoggingUtil.getLoggerContext().getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.OFF);
        S settings = ((ConfigurationFactoryFactory<S>) bootstrap.getConfigurationFactoryFactory())
                .create(sections, bootstrap.getValidatorFactory().getValidator(), bootstrap.getObjectMapper(), "dw")
                .build(bootstrap.getConfigurationSourceProvider(), arguments.getString("config"));
        // In a container the locale is often ASCII, which would print ids as question marks.
        run(settings, arguments, new PrintStream(System.out, true, UTF_8));
    }

    @Override
    public final void onError(Cli cli, Namespace arguments, Throwable failure) {
        if (failure instanceof UnknownTopicOrPartitionException) {
            cli.getStdErr()
                    .println(failure.getMessage()
                            + ". Check ORDERS_TOPIC, DEAD_LETTER_TOPIC and APPLICATION_ID against the service's.");
        } else if (failure instanceof KafkaException) {
            cli.getStdErr()
                    .println("Kafka cannot be used: "
                            + Throwables.getRootCause(failure).getMessage()
                            + ". Check KAFKA_BOOTSTRAP_SERVERS and the login.");
        } else if (failure instanceof IOException) {
            cli.getStdErr().println("Cannot use a file: " + failure.getMessage() + why(failure));
        } else if (failure instanceof ConfigurationException
                || failure instanceof IllegalArgumentException
                || failure instanceof SetupException) {
            cli.getStdErr().println(failure.getMessage());
        } else {
            super.onError(cli, arguments, failure);
        }
    }

    /** These failures give the file's name as their whole message. */
    private static String why(Throwable failure) {
        if (failure instanceof NoSuchFileException) {
            return " (No such file or directory)";
        }
        return failure instanceof AccessDeniedException ? " (Permission denied)" : "";
    }
}
