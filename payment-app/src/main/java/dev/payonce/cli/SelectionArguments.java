package dev.payonce.cli;

import static java.util.Objects.requireNonNullElse;

import dev.payonce.deadletters.Selection;
import dev.payonce.payment.Refusal.Reason;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import net.sourceforge.argparse4j.impl.Arguments;
import net.sourceforge.argparse4j.inf.Argument;
import net.sourceforge.argparse4j.inf.ArgumentParser;
import net.sourceforge.argparse4j.inf.ArgumentParserException;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;

/** The options that select dead letters. */
final class SelectionArguments {
    private SelectionArguments() {}

    static void addTo(Subparser parser) {
        parser.addArgument("--reason")
                .action(Arguments.append())
                .metavar("REASON")
                .choices(Arrays.stream(Reason.values()).map(Reason::code).toList())
                .help("such as bad_amount; may be repeated");
        parser.addArgument("--since")
                .type(SelectionArguments::instant)
                .metavar("TIME")
                .help("dead-lettered at or after, such as 2027-03-01T09:00:00Z");
        parser.addArgument("--until")
                .type(SelectionArguments::instant)
                .metavar("TIME")
                .help("dead-lettered at or before");
        addOffset(parser, "--offset", "at this offset of the dead-letter topic");
        addOffset(parser, "--from-offset", "at or after this offset");
        addOffset(parser, "--to-offset", "at or before this offset");
    }

    static Selection read(Namespace arguments) {
        Selection all = Selection.ALL;
        List<String> codes = requireNonNullElse(arguments.getList("reason"), List.of());
        Long only = arguments.getLong("offset");
        return new Selection(
                codes.stream().flatMap(code -> Reason.ofCode(code).stream()).collect(Collectors.toSet()),
                requireNonNullElse(arguments.get("since"), all.since()),
                requireNonNullElse(arguments.get("until"), all.until()),
                only != null ? only : requireNonNullElse(arguments.getLong("from_offset"), all.fromOffset()),
                only != null ? only : requireNonNullElse(arguments.getLong("to_offset"), all.toOffset()));
    }

    private static void addOffset(Subparser parser, String name, String help) {
        parser.addArgument(name)
                .type(Long.class)
                .choices(Arguments.range(0L, Long.MAX_VALUE))
                .metavar("N")
                .help(help);
    }

    static Instant instant(ArgumentParser parser, Argument argument, String text) throws ArgumentParserException {
        try {
            return OffsetDateTime.parse(text.strip().replace(' ', 'T')).toInstant();
        } catch (DateTimeParseException e) {
            throw new ArgumentParserException(
                    "needs an instant with its zone, such as 2027-03-01T09:00:00Z", e, parser, argument);
        }
    }
}
