package dev.payonce.cli.init;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.payonce.cli.init.Finding.Choice;
import dev.payonce.cli.init.Finding.Question;
import dev.payonce.cli.init.Finding.Settled;
import java.io.IOException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Settles the variables one by one, and asks where the records do not. */
final class Interview {
    private static final int MOST_SHOWN = 8;

    private final Dialogue dialogue;
    private final Map<Variable, Question> open = new EnumMap<>(Variable.class);

    Interview(Dialogue dialogue) {
        this.dialogue = dialogue;
    }

    /** Past a question that stays {@link #open} it goes on with the likeliest choice, so that one run lists them all. */
    Draft settle(Draft given) throws IOException {
        Draft draft = given;
        for (Variable variable : Variable.values()) {
            if (!draft.has(variable)) {
                Finding finding = find(variable, draft);
                Optional<String> answer =
                        finding instanceof Question question ? ask(variable, question, draft) : Optional.empty();
                draft = answer.isPresent() ? draft.with(variable, answer.get()) : assume(variable, finding, draft);
            }
        }
        return draft;
    }

    Map<Variable, Question> open() {
        return open;
    }

    private static Finding find(Variable variable, Draft draft) {
        return switch (variable) {
            case PAYLOAD_COLUMN -> AmountFinder.payloadColumn(draft);
            case EVENT_TYPE_FIELD -> TypeFinder.place(draft);
            case DEFAULT_EVENT_TYPE -> TypeFinder.defaultType(draft);
            case CHARGE_EVENT -> TypeFinder.charging(draft);
            case CANCEL_EVENT -> TypeFinder.cancelling(draft);
            case IGNORE_EVENTS -> TypeFinder.ignored(draft);
            case AMOUNT_FIELD -> AmountFinder.amount(draft);
            case CURRENCY_FIELD -> CurrencyFinder.place(draft);
            case DEFAULT_CURRENCY -> CurrencyFinder.fallback(draft);
            case EVENT_ID_FIELD -> EventIdFinder.place(draft);
            case ORDER_ID_FIELD -> OrderIdFinder.place(draft);
            case CUSTOMER_FIELD -> PayerFinder.CUSTOMER.place(draft, variable);
            case PAYMENT_METHOD_FIELD -> PayerFinder.PAYMENT_METHOD.place(draft, variable);
            case AMOUNT_UNIT -> AmountFinder.unit();
            case AMOUNT_ROUNDING -> AmountFinder.rounding(draft);
            case CHARGE_FROM ->
                new Question(
                        "From when are orders to be charged? If another system has charged some, give the instant at which"
                                + " it stopped, such as 2027-03-01T09:00:00Z.",
                        List.of(new Choice("beginning", "charges every order on the topic, however old", false)));
        };
    }

    private static Draft assume(Variable variable, Finding finding, Draft draft) {
        if (finding instanceof Settled settled) {
            return draft.with(variable, settled.value());
        }
        return ((Question) finding)
                .choices().stream()
                        .findFirst()
                        .filter(choice -> choice.shown() && variable.isAssumedWhileOpen())
                        .map(choice -> draft.with(variable, choice.value()))
                        .orElse(draft);
    }

    /** Only to show what a choice would charge, which depends on the questions after it. */
    private static Draft assumeAllAfter(Variable asked, Draft chosen) {
        Draft draft = chosen;
        for (Variable variable : Variable.values()) {
            if (variable.compareTo(asked) > 0
                    && variable.compareTo(Variable.ORDER_ID_FIELD) <= 0
                    && !draft.has(variable)) {
                draft = assume(variable, find(variable, draft), draft);
            }
        }
        return draft;
    }

    private Optional<String> ask(Variable variable, Question question, Draft draft) throws IOException {
        dialogue.say("");
        dialogue.say(variable + ": " + question.text());
        Map<Choice, Draft> outcomes = new LinkedHashMap<>();
        question.choices().stream()
                .filter(Choice::shown)
                .limit(MOST_SHOWN)
                .forEach(choice ->
                        outcomes.put(choice, assumeAllAfter(variable, draft.with(variable, choice.value()))));
        ChoiceTable.linesOf(question.choices(), outcomes).forEach(dialogue::say);
        dialogue.prompt(
                (variable.takesSeveralChoices() ? "Answer with numbers, with commas between," : "Answer with a number,")
                        + " or with the value itself."
                        + (variable.mayStayOpen() ? " An empty line leaves it unset." : ""));
        for (Optional<String> line = dialogue.answer(); line.isPresent(); line = dialogue.answer()) {
            if (line.get().isEmpty() && variable.mayStayOpen()) {
                break;
            }
            try {
                String value = valueOf(line.get(), variable, question.choices());
                Rules.check(draft.with(variable, value).variables());
                return Optional.of(value);
            } catch (IllegalArgumentException wrong) {
                dialogue.say(wrong.getMessage() + " Answer again.");
            }
        }
        open.put(variable, question);
        return Optional.empty();
    }

    private static String valueOf(String answer, Variable variable, List<Choice> choices) {
        if (!answer.matches("[\\d, ]*")) {
            return answer;
        }
        List<Integer> numbers = Splitter.onPattern("[, ]")
                .omitEmptyStrings()
                .splitToStream(answer)
                .map(Ints::tryParse)
                .distinct()
                .toList();
        if (numbers.isEmpty()
                || numbers.stream().anyMatch(number -> number == null || number < 1 || number > choices.size())) {
            throw new IllegalArgumentException("That is none of the choices.");
        } else if (numbers.size() > 1 && !variable.takesSeveralChoices()) {
            throw new IllegalArgumentException("Only one can be chosen.");
        }
        return String.join(
                ",",
                numbers.stream().map(number -> choices.get(number - 1).value()).toList());
    }
}
