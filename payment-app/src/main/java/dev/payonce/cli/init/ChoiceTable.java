package dev.payonce.cli.init;

import com.google.common.base.Strings;
import dev.payonce.cli.init.Finding.Choice;
import dev.payonce.cli.preview.Preview;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A question's choices, one a line, each with what it would do with the same few records. */
final class ChoiceTable {
    private static final int RECORDS = 3;

    private ChoiceTable() {}

    static List<String> linesOf(List<Choice> choices, Map<Choice, Draft> outcomes) {
        List<Preview> previews = outcomes.values().stream().map(Draft::probe).toList();
        List<Integer> telling = mostTellingFirst(previews);
        List<List<String>> rows = new ArrayList<>();
        for (Choice choice : choices) {
            Draft outcome = outcomes.get(choice);
            List<String> row = new ArrayList<>(List.of("  " + (rows.size() + 1) + ")", choice.value()));
            Stream.concat(
                            outcome == null ? Stream.empty() : examplesOf(outcome.probe(), telling),
                            Stream.generate(() -> ""))
                    .limit(RECORDS)
                    .forEach(row::add);
            row.add(choice.remark());
            rows.add(row);
        }
        List<String> lines = aligned(rows);
        String assumed = outcomes.values().stream()
                .limit(1)
                .flatMap(outcome -> outcome.assumptions().entrySet().stream())
                .map(Object::toString)
                .collect(Collectors.joining(" and "));
        if (!assumed.isEmpty()) {
            lines.add("  Only to show these amounts, " + assumed + " is assumed.");
        }
        return lines;
    }

    /** The records on which the choices differ, with those that none refuses first; if there are none, all of them. */
    private static List<Integer> mostTellingFirst(List<Preview> previews) {
        List<Integer> newestFirst = IntStream.range(
                        0, previews.isEmpty() ? 0 : previews.get(0).entries().size())
                .boxed()
                .sorted(Comparator.reverseOrder())
                .toList();
        Function<Integer, Stream<Preview.Entry>> entries =
                index -> previews.stream().map(preview -> preview.entries().get(index));
        List<Integer> differing = newestFirst.stream()
                .filter(index ->
                        entries.apply(index).map(ChoiceTable::cellOf).distinct().count() > 1)
                .sorted(Comparator.comparing(index -> entries.apply(index)
                        .filter(entry -> entry.refusal().isPresent())
                        .count()))
                .toList();
        return differing.isEmpty() ? newestFirst : differing;
    }

    private static Stream<String> examplesOf(Preview preview, List<Integer> records) {
        return records.stream()
                .map(preview.entries()::get)
                .filter(entry -> !entry.isRefusedFor(Refusal.Reason.UNKNOWN_EVENT_TYPE))
                .map(ChoiceTable::cellOf)
                .filter(cell -> !cell.isEmpty());
    }

    private static String cellOf(Preview.Entry entry) {
        String verdict = entry.line().verdict();
        return entry.event()
                .map(event -> "order " + event.orderId() + ": "
                        + (event instanceof OrderEvent.Created order && verdict.equals("charge")
                                ? order.amount()
                                : verdict))
                .or(() -> entry.refusal()
                        .map(refusal -> "refused: " + refusal.reason().code()))
                .orElse("");
    }

    private static List<String> aligned(List<List<String>> rows) {
        int columns = rows.isEmpty() ? 0 : rows.get(0).size();
        int[] widths = IntStream.range(0, columns)
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        return rows.stream()
                .map(row -> IntStream.range(0, columns)
                        .filter(column -> widths[column] > 0)
                        .mapToObj(column -> Strings.padEnd(row.get(column), widths[column], ' '))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
