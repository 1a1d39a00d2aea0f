package dev.payonce.cli;

import static java.util.Objects.requireNonNullElse;

import dev.payonce.cli.preview.Preview;
import dev.payonce.cli.preview.Sample;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.outbox.InputSettings;
import dev.payonce.payment.Refusal.Reason;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.sourceforge.argparse4j.impl.Arguments;
import net.sourceforge.argparse4j.inf.MutuallyExclusiveGroup;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;

/** The options that say which records {@code inspect} and {@code init} read. */
record SampleArguments(Namespace arguments, KafkaSettings kafka) {
    static void addTo(Subparser parser, int last) {
        MutuallyExclusiveGroup source = parser.addMutuallyExclusiveGroup();
        source.addArgument("--topic").help("the topics to read, with commas between, if not ORDERS_TOPIC");
        source.addArgument("--file").help("a file of values, each starting on a new line");
        parser.addArgument("--last")
                .type(Integer.class)
                .choices(Arguments.range(1, 100_000))
                .setDefault(last)
                .metavar("N")
                .help("how many of the newest records to read; " + last + " unless given");
        parser.addArgument("--header")
                .action(Arguments.append())
                .metavar("NAME=VALUE")
                .help("a header for the values in the file, in which {n} is the value's number; may be repeated");
        parser.addArgument("--key").help("the key for the values in the file, in which {n} is the value's number");
    }

    boolean isFile() {
        return arguments.getString("file") != null;
    }

    List<String> topics() {
        String named = arguments.getString("topic");
        return named == null
                ? kafka.ordersTopics()
                : InputSettings.items(named).stream().distinct().toList();
    }

    List<Sample> read() throws IOException {
        if (!isFile()) {
            return Sample.lastOf(kafka, topics(), arguments.getInt("last"));
        }
        Map<String, String> headers = new LinkedHashMap<>();
        for (String header : requireNonNullElse(arguments.<String>getList("header"), List.<String>of())) {
            String[] parts = header.split("=", 2);
            if (parts.length < 2) {
                throw new IllegalArgumentException("--header takes NAME=VALUE, such as eventType=OrderCreated.");
            }
            headers.put(parts[0], parts[1]);
        }
        return Sample.allOf(Path.of(arguments.getString("file")), arguments.getString("key"), headers);
    }

    /** A dead letter's cure speaks of the topic and its producer. Where the file may be the cause, these are the cures. */
    List<String> hintsFor(Preview preview) {
        List<String> hints = new ArrayList<>();
        if (isFile() && has(preview, Reason.UNREADABLE)) {
            hints.add("A file must be UTF-8, with each value at the start of a line. It must have no array around the"
                    + " values, and no comments or other text between them.");
        }
        if (isFile()
                && has(preview, Reason.NO_EVENT_ID, Reason.NO_EVENT_TYPE, Reason.NO_ORDER_ID, Reason.EVENT_ID_REUSED)) {
            hints.add("A file holds only values. If your records also have headers or a key, give those, as in"
                    + " --header id={n} --header eventType=OrderCreated --key order-{n}.");
        }
        return hints;
    }

    private static boolean has(Preview preview, Reason... reasons) {
        return Stream.of(reasons)
                .anyMatch(reason -> preview.count(entry -> entry.line().why().startsWith(reason.code())) > 0);
    }
}
