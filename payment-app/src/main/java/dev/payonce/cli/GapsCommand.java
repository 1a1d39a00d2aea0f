package dev.payonce.cli;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.payonce.format.Gap;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.gaps.BookmarkTopic;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.io.PrintStream;
import java.util.List;
import net.sourceforge.argparse4j.inf.Namespace;
import net.sourceforge.argparse4j.inf.Subparser;
import net.sourceforge.argparse4j.inf.Subparsers;

/** {@code gaps list} and {@code gaps acknowledge}. */
public final class GapsCommand extends ToolCommand<GapsCommand.Sections> {
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Sections(@NotNull @Valid KafkaSettings kafka) {}

    public GapsCommand() {
        super(
                "gaps",
                "Lists the offsets that were removed before they were read, or acknowledges them",
                Sections.class);
    }

    @Override
    public void configure(Subparser parser) {
        Subparsers actions = parser.addSubparsers().dest("action");
        addConfigArgument(actions.addParser("list").help("shows the gaps that nobody has acknowledged"));
        addConfigArgument(
                actions.addParser("acknowledge").help("clears them, on your word that their orders were sent again"));
    }

    @Override
    void run(Sections settings, Namespace arguments, PrintStream out) {
        try (BookmarkTopic topic = new BookmarkTopic(settings.kafka())) {
            List<Gap> open = topic.catchUp().open();
            open.forEach(gap -> out.println(gap.describe()));
            if (arguments.getString("action").equals("acknowledge")) {
                topic.acknowledge(open);
                out.printf("Gaps acknowledged: %d%n", open.size());
            } else {
                out.printf("Gaps: %d%n", open.size());
            }
        }
    }
}
