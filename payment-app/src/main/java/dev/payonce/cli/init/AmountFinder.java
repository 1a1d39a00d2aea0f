package dev.payonce.cli.init;

import dev.payonce.cli.init.Finding.Choice;
import dev.payonce.cli.init.Finding.Question;
import dev.payonce.cli.init.Finding.Settled;
import dev.payonce.payment.Refusal;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the amount, and the column whose payload holds it. Candidates go by their names alone: a total that cannot be
 * read is a dead letter to cure, and no reason to charge the field beside it.
 */
final class AmountFinder {
    private static final String NEUTRAL = "(" + Field.WRAPPERS + "|cart|checkout|summary|payment|pricing|price|money"
            + "|totals?|amounts?|grand|final|gross|due|payable|to|charge|cost|sum|value|in|cents?|minor|major|units"
            + "|number(decimal|double|long|int))";
    private static final Pattern TOTAL = Pattern.compile("(?=.*(total|amount|grand))" + NEUTRAL + "+");
    private static final Pattern MONEY = Pattern.compile(
            ".*(total|amount|price|cost|sum(?!er|mary)|cents|money|gross|payable|balance|credit).*|value");
    private static final String PART = "sub|subtotals?|tax(es)?|vat|shipping|delivery|discounts?|savings?|fees?|tips?"
            + "|net|unit|lines?|items?|quantity|weight|count|points|refund(ed)?|customer|\\*";

    /** A part's word may also say what a total is made of, as in totalWithTax. */
    private static final String WHOLE = "with|incl|including|included|inclusive|inc|after|plus|less|gross";

    private static final String BESIDE_AN_AMOUNT =
            "(scale|precision|exponent|decimals|digits|base|nanos|id|rate|code|date|at)$";
    private static final Pattern NUMBER = Pattern.compile("\\s*-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?\\s*");

    private AmountFinder() {}

    static Finding payloadColumn(Draft draft) {
        List<String> others = draft.otherPayloadColumns();
        List<String> columns = Stream.concat(Stream.of(draft.get(Variable.PAYLOAD_COLUMN)), others.stream())
                .filter(column -> !others.isEmpty()
                        && !amountsIn(draft.with(Variable.PAYLOAD_COLUMN, column)
                                        .events())
                                .isEmpty())
                .toList();
        columns = columns.isEmpty() && draft.events().isEmpty() ? others : columns;
        if (columns.size() > 1) {
            return Finding.ask("Which column holds the event?", columns);
        }
        return columns.isEmpty() ? Finding.USUAL : new Settled(columns.get(0));
    }

    static Finding amount(Draft draft) {
        List<Event> orders = draft.events(Event.Role.CHARGE);
        List<Field> amounts = amountsIn(orders);
        List<Field> wholes = amounts.stream().filter(field -> !isPart(field)).toList();
        List<Field> all = Field.allIn(orders);
        if (orders.isEmpty()) {
            return Finding.USUAL;
        } else if (wholes.size() == 1 && wholes.get(0).isCalled(TOTAL) && !mayBeOfOneItem(wholes.get(0), all)) {
            return new Settled(wholes.get(0).setting());
        }
        // Any other number may be a card's, so only its place is printed.
        Stream<Choice> unnamed = all.stream()
                .filter(field -> wholes.isEmpty() && !amounts.contains(field) && isNumberInPayload(field))
                .map(field -> new Choice(field.setting(), "a number", false));
        Stream<Choice> named = amounts.stream()
                .sorted(Comparator.comparing(AmountFinder::isPart).thenComparing(field -> !field.isCalled(TOTAL)))
                .map(field ->
                        new Choice(field.setting(), field.isInArray() ? "the sum, without quantities" : "", true));
        return new Question(
                "Which amount is to be charged?", Stream.concat(named, unnamed).toList());
    }

    static Finding unit() {
        return new Question(
                "In which unit are the amounts? A wrong answer charges a hundredfold.",
                List.of(
                        new Choice("major", "19.99 is 19.99 dollars", true),
                        new Choice("minor", "1999 is 19.99 dollars", true)));
    }

    static Finding rounding(Draft draft) {
        return draft.with(Variable.AMOUNT_ROUNDING, "refuse").probe().refusedFor(Refusal.Reason.BAD_AMOUNT)
                        > draft.probe().refusedFor(Refusal.Reason.BAD_AMOUNT)
                ? Finding.ask(
                        "Some totals are finer than their currency. How are they to be rounded?",
                        List.of("half_up", "half_even", "refuse"))
                : Finding.USUAL;
    }

    private static List<Field> amountsIn(List<Event> events) {
        return Field.allIn(events).stream()
                .filter(field -> (field.isInPayload() && field.isCalled(TOTAL))
                        ? field.texts().values().stream().anyMatch(text -> text.matches(".*[\\d=].*"))
                        : field.isCalled(MONEY) && isNumberInPayload(field))
                .toList();
    }

    private static boolean isNumberInPayload(Field field) {
        return field.isInPayload()
                && !field.says(BESIDE_AN_AMOUNT)
                && field.texts().values().stream().anyMatch(NUMBER.asMatchPredicate());
    }

    private static boolean isPart(Field field) {
        return field.says(PART) && !(field.says(WHOLE) && !field.says("lines?|items?|unit|sub|subtotal|shipping \\w+"));
    }

    private static boolean mayBeOfOneItem(Field amount, List<Field> all) {
        return !amount.words().contains("total")
                && all.stream().anyMatch(field -> !field.isInArray() && field.says("quantity|qty"));
    }
}
