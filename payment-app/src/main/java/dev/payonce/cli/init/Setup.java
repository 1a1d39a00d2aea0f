package dev.payonce.cli.init;

import dev.payonce.cli.preview.InputVariables;
import dev.payonce.cli.preview.Preview;
import dev.payonce.cli.preview.Sample;
import dev.payonce.outbox.Decoded;
import dev.payonce.payment.Refusal;
import dev.payonce.registry.SchemaRegistry;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One run of {@code init}: the interview, and then a dry run under the settings that came of it. */
public record Setup(List<Sample> samples, SchemaRegistry registry, boolean needsPayer, Dialogue dialogue) {
    /** 1 is taken: the records could not be read. */
    private static final int NO_SETTINGS = 2;

    private static final int INCOMPLETE = 3;
    private static final int MOST_SHOWN = 5;

    /** These are written even at their defaults, because they are what a reader looks for. */
    private static final List<Variable> ALWAYS_WRITTEN =
            List.of(Variable.CHARGE_EVENT, Variable.CANCEL_EVENT, Variable.AMOUNT_FIELD);

    /** With an {@code exitCode} other than 0, the {@code shortfall} says what is missing. */
    public record Result(Map<String, String> variables, Preview preview, int exitCode, String shortfall) {
        public boolean isUsable() {
            return exitCode != NO_SETTINGS;
        }
    }

    /** Takes the {@code answers} as they are, and finds the other variables. */
    public Result run(Map<String, String> answers) throws IOException {
        Rules.check(answers);
        Draft given = new Draft(samples, registry, needsPayer, answers);
        if (samples.isEmpty()) {
            return new Result(
                    Map.of(), given.probe(), NO_SETTINGS, "There are no records to learn from. No file was written.");
        } else if (given.with(Variable.AMOUNT_UNIT, "major").probe().count("wait") > 0) {
            throw new IllegalArgumentException(registry.outage().orElse("Some schemas have not come from the registry.")
                    + " Check SCHEMA_REGISTRY_URL and the login.");
        }
        dialogue.say("Records read: " + samples.size() + ".");
        Interview interview = new Interview(dialogue);
        Draft draft = interview.settle(given);
        Preview preview = draft.preview();
        Set<Variable> open = interview.open().keySet();
        dialogue.say("");
        if (!open.stream().allMatch(Variable::mayStayOpen)) {
            return new Result(
                    Map.of(),
                    preview,
                    NO_SETTINGS,
                    "No file was written, because init does not guess. Set these, and run it again:"
                            + candidatesOf(interview.open()));
        }
        Map<String, String> variables = variablesOf(draft);
        Rules.check(variables);
        report(variables, draft, preview);
        long orders = preview.count(entry -> entry.order().isPresent() && !isMisread(entry));
        if (orders == 0 || preview.count(Setup::isMisread) > orders) {
            return new Result(
                    variables,
                    preview,
                    NO_SETTINGS,
                    "No file was written, because these settings "
                            + (orders == 0 ? "find no order to charge." : "refuse more records than they charge.")
                            + " Follow the cures above, or read further back with --last.");
        }
        return open.isEmpty()
                ? new Result(variables, preview, 0, "")
                : new Result(
                        variables,
                        preview,
                        INCOMPLETE,
                        "The file leaves " + namesOf(open)
                                + " unset, so the service will refuse to start until you set "
                                + (open.size() > 1 ? "them." : "it."));
    }

    private void report(Map<String, String> variables, Draft draft, Preview preview) {
        dialogue.say("The settings are:");
        variables.forEach((name, value) -> dialogue.say("  " + name + "=" + value));
        dialogue.say("");
        draft.assumptions()
                .forEach((name, value) ->
                        dialogue.say("Only to show these amounts, " + name + "=" + value + " is assumed."));
        dialogue.say("Whatever their age, the records would be read so:");
        preview.entries().stream()
                .filter(entry -> entry.line().verdict().equals("charge"))
                .limit(MOST_SHOWN)
                .forEach(entry -> dialogue.say("  charge " + entry.line().why()));
        preview.entries().stream()
                .filter(Setup::isMisread)
                .map(entry -> Refusal.causeIn(entry.line().why()))
                .distinct()
                .limit(MOST_SHOWN)
                .forEach(cause -> dialogue.say("  dead letter " + cause));
        preview.skippedTypes().forEach(dialogue::say);
        dialogue.say(preview.totals());
        if (draft.events(Event.Role.CANCEL).isEmpty()) {
            dialogue.say(
                    "No cancellation is among them. If your shop has a type for one, check that CANCEL_EVENT lists it.");
        }
    }

    /** A row from a snapshot is a dead letter under any settings. */
    private static boolean isMisread(Preview.Entry entry) {
        return entry.line().verdict().equals("dead letter")
                && !(entry.decoded() instanceof Decoded.Event event && event.snapshot());
    }

    private static Map<String, String> variablesOf(Draft draft) {
        Map<String, String> variables = new TreeMap<>(draft.variables());
        variables
                .entrySet()
                .removeIf(variable -> variable.getValue().isEmpty()
                        || variable.getValue().equals(InputVariables.defaultOf(variable.getKey())));
        ALWAYS_WRITTEN.forEach(variable -> variables.put(variable.name(), draft.get(variable)));
        return variables;
    }

    private static String candidatesOf(Map<Variable, Finding.Question> questions) {
        StringBuilder lines = new StringBuilder();
        questions.forEach((variable, question) -> lines.append("\n  " + variable)
                .append(question.choices().isEmpty() ? "" : ", whose candidates are: ")
                .append(question.choices().stream().map(Finding.Choice::value).collect(Collectors.joining(" | "))));
        return lines.toString();
    }

    private static String namesOf(Set<Variable> variables) {
        return variables.stream().map(Variable::name).collect(Collectors.joining(" and "));
    }
}
