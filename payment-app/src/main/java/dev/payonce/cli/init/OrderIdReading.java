package dev.payonce.cli.init;

import static java.util.Objects.requireNonNull;

import dev.payonce.payment.OrderEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The order that each event would be about, under one value of ORDER_ID_FIELD.
 *
 * @param ids as the decoder reads them; an event for which it finds none is missing
 */
record OrderIdReading(String setting, Map<Event, OrderEvent.Cancelled> ids) {
    static OrderIdReading of(Draft draft, String setting, List<Event> events) {
        return new OrderIdReading(
                setting, draft.with(Variable.ORDER_ID_FIELD, setting).idsOf(events));
    }

    /** The order of each event in these roles. A later event finds its order under either spelling of the id. */
    Map<Event, String> orders(Event.Role... roles) {
        Set<String> charged = new HashSet<>();
        ids.forEach((event, id) -> {
            if (event.role() == Event.Role.CHARGE) {
                charged.add(id.orderId());
            }
        });
        Map<Event, String> orders = new LinkedHashMap<>();
        ids.forEach((event, id) -> {
            if (List.of(roles).contains(event.role())) {
                String other = id.otherSpelling();
                boolean byOther = other != null && !charged.contains(id.orderId()) && charged.contains(other);
                orders.put(event, byOther ? requireNonNull(other) : id.orderId());
            }
        });
        return orders;
    }

    Map<Event, String> charges() {
        return orders(Event.Role.CHARGE);
    }

    /** The events that would move money. */
    Map<Event, String> ours() {
        return orders(Event.Role.CHARGE, Event.Role.CANCEL);
    }

    /** How many events are about an order that another event charges. */
    long links() {
        Set<String> charged = Set.copyOf(charges().values());
        return orders(Event.Role.values()).values().stream()
                        .filter(charged::contains)
                        .count()
                - charged.size();
    }

    /** Whether they give the same id to each order that both find, in some spelling. */
    boolean agreesWith(OrderIdReading other) {
        return charges().keySet().stream().allMatch(event -> {
            OrderEvent.Cancelled mine = requireNonNull(ids.get(event));
            OrderEvent.Cancelled theirs = other.ids.get(event);
            return theirs == null
                    || theirs.orderId().equals(mine.orderId())
                    || theirs.orderId().equals(mine.otherSpelling());
        });
    }

    boolean sharesAnOrderWith(OrderIdReading other) {
        return charges().keySet().stream().anyMatch(other.ids::containsKey);
    }

    /** Whether it takes for one order two that differ in this, so that the second would never be charged. */
    boolean merges(Function<Event, Optional<?>> trait) {
        Map<String, Object> traits = new HashMap<>();
        return ours().entrySet().stream()
                .anyMatch(order -> trait.apply(order.getKey())
                        .filter(mine -> !mine.equals(traits.computeIfAbsent(order.getValue(), any -> mine)))
                        .isPresent());
    }
}
