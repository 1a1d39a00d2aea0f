package dev.payonce.promises;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What happened, as seen from outside the service. While things still move, gather effects before their causes: first
 * what was heard, then the books, then what was sent.
 *
 * @param heard each order's outcomes in the order that they were read
 */
public record Evidence(List<Sent> sent, List<Booked> books, List<Heard> heard, List<DeadLetter> deadLetters) {

    private static final List<Promise> PROMISES = List.of(new Once(), new NeverLost(), new True(), new UndoneOnce());

    /** What no later step can repair. Must be empty at every moment. */
    public List<Violation> brokenSoFar() {
        return judge(Promise::brokenSoFar);
    }

    /** The same, and whatever is still owed. Must become empty once the faults stop. */
    public List<Violation> brokenOnceSettled() {
        return judge((promise, order) -> Stream.concat(promise.brokenSoFar(order), promise.stillOwed(order)));
    }

    private List<Violation> judge(BiFunction<Promise, OrderHistory, Stream<String>> check) {
        var violations = new ArrayList<Violation>();
        for (OrderHistory whole : histories()) {
            OrderHistory order = whole.withoutRetold();
            for (Promise promise : PROMISES) {
                check.apply(promise, order).forEach(what -> violations.add(new Violation(promise.name(), what, order)));
            }
        }
        return violations;
    }

    private Collection<OrderHistory> histories() {
        Map<String, OrderHistory> orders = new LinkedHashMap<>();
        Map<String, String> spellings = firstSpellings();
        Function<String, OrderHistory> of =
                id -> orders.computeIfAbsent(spellings.getOrDefault(id, id), Evidence::blank);
        sent.forEach(event -> of.apply(event.orderId()).sent().add(event));
        books.forEach(line -> of.apply(line.orderId()).books().add(line));
        heard.forEach(outcome -> of.apply(outcome.orderId()).heard().add(outcome));
        deadLetters.forEach(letter -> of.apply(letter.orderId()).deadLetters().add(letter));
        return orders.values();
    }

    /** Leads from an order's one spelling to the other, which sorts before it, so that both share a history. */
    private Map<String, String> firstSpellings() {
        Map<String, String> spellings = new HashMap<>();
        for (Sent event : sent) {
            if (event instanceof Sent.Cancelled cancelled && cancelled.otherSpelling() != null) {
                List<String> both = List.of(cancelled.orderId(), cancelled.otherSpelling());
                spellings.put(Collections.max(both), Collections.min(both));
            }
        }
        return spellings;
    }

    private static OrderHistory blank(String orderId) {
        return new OrderHistory(orderId, new ArrayList<>(1), new ArrayList<>(1), new ArrayList<>(1), new ArrayList<>());
    }
}
