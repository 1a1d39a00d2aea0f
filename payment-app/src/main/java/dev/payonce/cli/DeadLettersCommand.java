package dev.payonce.cli;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.payonce.deadletters.DeadLetter;
import dev.payonce.deadletters.DeadLetterTopic;
import dev.payonce.deadletters.DeadLetterTopic.Listing;
import dev.payonce.deadletters.Replayer;
import dev.payonce.deadletters.Selection;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.payment.Refusal.Reason;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.io.PrintStream;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import net.sourceforge.argparse4j.impl.Arguments;
import net.sourceforge.argparse4j.inf.MutuallyExclusiveGroup;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;
import net.sourceforge.argparse4j.inf.Subparsers;

/** {@code dead-letters list} and {@code dead-letters replay}. */
public final class DeadLettersCommand extends ToolCommand<DeadLettersCommand.Sections> {
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Sections(@NotNull @Valid KafkaSettings kafka) {}

    public DeadLettersCommand() {
        super("dead-letters", "Lists dead letters with their cures, or replays them", Sections.class);
    }

    @Override
    public void configure(Subparser parser) {
        Subparsers actions = parser.addSubparsers().dest("action");
        Subparser list =
                actions.addParser("list").help("groups dead letters by reason, each with an example and its cure");
        Subparser replay = actions.addParser("replay").help("has the running service try dead letters again");
        for (Subparser action : List.of(list, replay)) {
            addConfigArgument(action);
            SelectionArguments.addTo(action);
        }
        replay.addArgument("--dry-run")
                .action(Arguments.storeTrue())
                .help("shows what is selected, and changes nothing");
        MutuallyExclusiveGroup way = replay.addMutuallyExclusiveGroup();
        way.addArgument("--from-source")
                .action(Arguments.storeTrue())
                .help("decodes the original records on the orders topic afresh");
        way.addArgument("--release")
                .action(Arguments.storeTrue())
                .help("with --reason snapshot_row: CHARGES those orders, on your word that nobody has");
    }

    @Override
    void run(Sections settings, Namespace arguments, PrintStream out) {
        Selection selection = SelectionArguments.read(arguments);
        boolean release = Boolean.TRUE.equals(arguments.getBoolean("release"));
        if (release && !selection.reasons().equals(Set.of(Reason.SNAPSHOT_ROW))) {
            throw new IllegalArgumentException(
                    "--release charges orders, so it needs --reason snapshot_row and no other reason.");
        }
        Listing listing = new DeadLetterTopic(settings.kafka()).list(selection);
        print(listing, out);
        if (arguments.getString("action").equals("replay")) {
            List<DeadLetter> ours = keep(
                    listing.letters(),
                    letter -> letter.isFromOrdersTopic(settings.kafka()),
                    "not from ORDERS_TOPIC",
                    out);
            List<DeadLetter> chosen = keep(
                    ours,
                    letter -> release || letter.reason() != Reason.SNAPSHOT_ROW,
                    "snapshot_row. To charge them, add --reason snapshot_row --release",
                    out);
            replay(new Replayer(settings.kafka()), chosen, arguments, out);
        }
    }

    private static List<DeadLetter> keep(
            List<DeadLetter> letters, Predicate<DeadLetter> wanted, String otherwise, PrintStream out) {
        List<DeadLetter> kept = letters.stream().filter(wanted).toList();
        if (kept.size() < letters.size()) {
            out.printf("Left out %d: %s%n", letters.size() - kept.size(), otherwise);
        }
        return kept;
    }

    private static void replay(Replayer replayer, List<DeadLetter> letters, Namespace arguments, PrintStream out) {
        String verb = arguments.getBoolean("release") ? "release" : "replay";
        if (arguments.getBoolean("dry_run") || letters.isEmpty()) {
            out.printf("Would %s %d. Nothing was changed.%n", verb, letters.size());
            return;
        }
        IntConsumer progress = sent -> out.printf("Asked the service to %s %d of %d.%n", verb, sent, letters.size());
        if (arguments.getBoolean("release")) {
            replayer.release(letters, progress);
        } else if (arguments.getBoolean("from_source")) {
            replayer.replayFromSource(letters, progress);
        } else {
            replayer.replay(letters, progress);
        }
    }

    private static void print(Listing listing, PrintStream out) {
        for (DeadLetterTopic.Cause cause : listing.causes()) {
            DeadLetter example = cause.latest();
            out.printf(
                    "%s: %d, from %s to %s%n",
                    example.reason().code(), cause.count(), cause.firstAt(), example.writtenAt());
            out.printf("  %s%n", Printable.of(example.detail()));
            out.printf(
                    "  Example: offset %d, which was %s partition %d offset %d%n%n",
                    example.offset(),
                    Printable.of(example.sourceTopic()),
                    example.source().partition(),
                    example.source().offset());
        }
        out.printf("Dead letters: %d%n", listing.letters().size());
        if (listing.foreign() > 0) {
            out.printf("Other records on the topic: %d%n", listing.foreign());
        }
    }
}
