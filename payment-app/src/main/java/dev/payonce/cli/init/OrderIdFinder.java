package dev.payonce.cli.init;

import static java.util.Objects.requireNonNullElse;

import dev.payonce.cli.init.Finding.Choice;
import dev.payonce.cli.init.Finding.Question;
import dev.payonce.cli.init.Finding.Settled;
import dev.payonce.cli.preview.Preview;
import dev.payonce.outbox.TypeNames;
import dev.payonce.payment.OrderEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the id that all events of an order share, and no two orders. A few records cannot prove that: a customer's id
 * passes until she orders again, and a message's until an order is announced twice. So a place is taken unasked only
 * if its name or a second place vouches for it, and the records speak for no other.
 */
final class OrderIdFinder {
    private static final String HOLDERS = "(" + Field.WRAPPERS + "|meta(data)?|headers?)*";
    private static final Pattern NAMED = Pattern.compile(HOLDERS + "order(id|uuid|guid)");
    private static final Pattern LIKELY = Pattern.compile(
            HOLDERS + "((?<!event|meta|metadata|header|headers)id|order(number|no|nr|ref|reference|code|key))");
    private static final String ID_WORD = "(id|uuid|guid|ref|reference|^number|order (no|nr|number|code|key))$";
    private static final String SOMEONE_ELSE =
            "(customer|user|buyer|payer|client|member|account|tenant|store|shop|merchant"
                    + "|seller|product|sku|type|trace|span|event|message|msg) ?(id|uuid|guid|ref|reference)$";
    private static final List<String> BESIDE_THE_PAYLOAD = List.of("aggregate_id", "key", "cloudevent:subject");

    private final Draft draft;
    private final List<Event> events;
    private final List<Field> fields;
    private final List<OrderIdReading> named;
    private final List<OrderIdReading> likely;
    private final List<OrderIdReading> beside;

    private OrderIdFinder(Draft draft) {
        this.draft = draft;
        this.events = draft.events().stream()
                .filter(event -> event.role() != Event.Role.OTHER
                        || TypeNames.fold(requireNonNullElse(event.type(), "")).contains("order"))
                .toList();
        this.fields = Field.allIn(draft.events(Event.Role.CHARGE, Event.Role.CANCEL));
        this.named = read(places(OrderIdFinder::isNamed));
        this.likely = read(places(field -> field.isInPayload() && field.isCalled(LIKELY) && !isNamed(field)));
        this.beside = read(BESIDE_THE_PAYLOAD.stream());
    }

    static Finding place(Draft draft) {
        return draft.events(Event.Role.CHARGE).isEmpty() ? Finding.USUAL : new OrderIdFinder(draft).find();
    }

    static boolean isNamed(Field field) {
        return field.isCalled(NAMED);
    }

    private Finding find() {
        List<OrderIdReading> readings = readings();
        List<OrderIdReading> sound =
                readings.stream().filter(reading -> !mergesOrders(reading)).toList();
        int most =
                sound.stream().mapToInt(reading -> reading.ours().size()).max().orElse(0);
        List<OrderIdReading> believed = sound.stream()
                .filter(reading -> reading.ours().size() == most && isVouchedFor(reading, sound))
                .toList();
        if (believed.stream().map(OrderIdReading::ours).distinct().count() == 1) {
            OrderIdReading best = believed.get(0);
            if (sound.stream().noneMatch(rival -> !best.agreesWith(rival) && rival.links() > best.links())) {
                return isUsual(best) ? Finding.USUAL : new Settled(best.setting());
            }
        }
        return new Question(
                "Which is the order's id? All events of an order share it, and no two orders do.",
                readings.stream()
                        .sorted(Comparator.comparing((OrderIdReading reading) -> !sound.contains(reading))
                                .thenComparing(reading -> !named.stream().allMatch(reading::agreesWith))
                                .thenComparing(reading -> -reading.links())
                                .thenComparing(reading -> !believed.contains(reading))
                                .thenComparing(reading -> -reading.ours().size()))
                        .map(reading -> new Choice(reading.setting(), remarkOn(reading), true))
                        .toList());
    }

    /** Each place that names an order; and where some events lack it, that place with another that agrees with it. */
    private List<OrderIdReading> readings() {
        List<OrderIdReading> others = read(places(field -> field.says(ID_WORD)
                && !(isNamed(field) || field.isCalled(LIKELY) || field.says(SOMEONE_ELSE))
                && !(field.words().matches("aggregate id|id") && !field.isInPayload())));
        List<OrderIdReading> places = Stream.of(named, likely, beside, others)
                .flatMap(List::stream)
                .filter(place -> named.contains(place) || !isSomeoneElses(place))
                .toList();
        List<OrderIdReading> readings = new ArrayList<>();
        for (OrderIdReading first : places) {
            if (!first.charges().isEmpty()) {
                readings.addAll(read(places.stream()
                        .filter(second -> first.agreesWith(second)
                                && (first.sharesAnOrderWith(second) || named.contains(second))
                                && !first.ids()
                                        .keySet()
                                        .containsAll(second.ours().keySet()))
                        .map(second -> first.setting() + "," + second.setting())));
                readings.add(first);
            }
        }
        return readings;
    }

    private boolean isVouchedFor(OrderIdReading reading, List<OrderIdReading> sound) {
        List<OrderIdReading> stating =
                named.stream().filter(place -> !place.charges().isEmpty()).toList();
        if (!stating.isEmpty()) {
            return stating.stream()
                    .allMatch(place -> reading.charges()
                            .entrySet()
                            .containsAll(place.charges().entrySet()));
        }
        Predicate<OrderIdReading> same = place -> place.charges().equals(reading.charges());
        boolean inPayload = likely.stream().anyMatch(same);
        boolean seconded = inPayload
                && beside.stream().anyMatch(place -> reading.sharesAnOrderWith(place) && reading.agreesWith(place));
        boolean alone = sound.stream().allMatch(same)
                && (inPayload || reading.setting().equals("aggregate_id"))
                && (reading.links() > 0 || reading.charges().size() == events.size());
        return seconded || alone;
    }

    /** The usual places fall back on the key, so they are kept only where that is the order's id too. */
    private boolean isUsual(OrderIdReading reading) {
        return OrderIdReading.of(draft, "", events).ours().equals(reading.ours())
                && beside.stream()
                        .filter(place -> !place.setting().startsWith("cloudevent:"))
                        .allMatch(reading::agreesWith);
    }

    private boolean mergesOrders(OrderIdReading reading) {
        Preview apart = draft.probe();
        return reading.merges(event -> event.in(apart).order().map(OrderEvent.Created::amount))
                || named.stream()
                        .anyMatch(place -> reading.merges(event ->
                                Optional.ofNullable(place.ids().get(event)).map(OrderEvent::orderId)));
    }

    /** Whether it only repeats the event's id, or a field such as the customer's id. */
    private boolean isSomeoneElses(OrderIdReading place) {
        Set<Map.Entry<Event, String>> orders = place.charges().entrySet();
        return place.ids().values().stream().allMatch(id -> id.orderId().equals(id.eventId()))
                || fields.stream()
                        .filter(field -> field.says(SOMEONE_ELSE) || field.isPrivate())
                        .anyMatch(field -> !orders.isEmpty()
                                && orders.stream()
                                        .allMatch(order -> order.getValue()
                                                .equalsIgnoreCase(field.texts().get(order.getKey()))));
    }

    private String remarkOn(OrderIdReading reading) {
        long missed = events.stream()
                .filter(event ->
                        event.role() != Event.Role.OTHER && !reading.ids().containsKey(event))
                .count();
        return Stream.of(
                        mergesOrders(reading) ? "different orders would share an id" : "",
                        missed > 0 ? "events without it: " + missed : "",
                        "later events that find their order: " + reading.links())
                .filter(remark -> !remark.isEmpty())
                .collect(Collectors.joining("; "));
    }

    private Stream<String> places(Predicate<Field> wanted) {
        return fields.stream()
                .filter(field -> wanted.test(field) && !field.isInArray() && !field.isPrivate())
                .map(Field::setting);
    }

    private List<OrderIdReading> read(Stream<String> settings) {
        return settings.map(setting -> OrderIdReading.of(draft, setting, events))
                .filter(reading -> !reading.ours().isEmpty())
                .toList();
    }
}
