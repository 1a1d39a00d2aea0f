package dev.payonce.cli.init;

import dev.payonce.cli.init.Finding.Settled;
import dev.payonce.payment.OrderEvent;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the id that an event keeps when it is delivered again, and shares with no other event. */
final class EventIdFinder {
    private static final String HOLDERS = "(" + Field.WRAPPERS.replace("|order", "") + "|meta(data)?|headers?|x)*";
    private static final Pattern EVENT_ID = Pattern.compile(HOLDERS + "(event|message|msg|meta(data)?)(id|uuid|guid)");
    private static final Pattern BARE_ID = Pattern.compile("id|uuid|guid");

    private EventIdFinder() {}

    static Finding place(Draft draft) {
        List<Event> ours = draft.events(Event.Role.CHARGE, Event.Role.CANCEL);
        List<Field> fields = Field.allIn(ours);
        int usual = identified(draft, "", ours);
        if (usual == ours.size()) {
            return Finding.USUAL;
        }
        List<Field> candidates = fields.stream()
                .filter(field -> field.says("(id|uuid|guid|idempotency key)$") || field.isCalled(EVENT_ID))
                .filter(field -> !field.isInArray() && !field.isPrivate())
                // A few records without an id are dead letters, and no reason to take another id for all.
                .filter(field -> usual == 0 || field.isCalled(EVENT_ID))
                .filter(field -> identified(draft, field.setting(), ours) > usual)
                .sorted(Comparator.comparing(field -> !field.isCalled(EVENT_ID)))
                .toList();
        if (candidates.isEmpty()) {
            return Finding.USUAL;
        }
        List<Field> named =
                candidates.stream().filter(field -> field.isCalled(EVENT_ID)).toList();
        if (named.isEmpty()) {
            // Where another field says that it is the order's id, a bare id that differs is the event's.
            named = candidates.stream()
                    .filter(bare -> bare.isCalled(BARE_ID)
                            && fields.stream().anyMatch(OrderIdFinder::isNamed)
                            && fields.stream()
                                    .filter(OrderIdFinder::isNamed)
                                    .allMatch(order -> Collections.disjoint(
                                            order.texts().entrySet(),
                                            bare.texts().entrySet())))
                    .toList();
        }
        return named.stream().map(Field::texts).distinct().count() == 1
                ? new Settled(named.get(0).setting())
                : Finding.ask(
                        "Which is the event's own id? It stays the same when the event is sent again, and no other event has it.",
                        Field.settingsOf(candidates));
    }

    /** How many events get an id from these places; none if events of two types or amounts get the same. */
    private static int identified(Draft draft, String places, List<Event> events) {
        Map<Event, OrderEvent.Cancelled> ids = draft.with(Variable.EVENT_ID_FIELD, places)
                .without(Variable.ORDER_ID_FIELD)
                .idsOf(events);
        Map<String, List<?>> meanings = new HashMap<>();
        for (Map.Entry<Event, OrderEvent.Cancelled> id : ids.entrySet()) {
            Event event = id.getKey();
            List<?> meaning =
                    List.of(event.role(), event.in(draft.probe()).order().map(OrderEvent.Created::amount));
            if (!meaning.equals(meanings.computeIfAbsent(id.getValue().eventId(), any -> meaning))) {
                return 0;
            }
        }
        return ids.size();
    }
}
