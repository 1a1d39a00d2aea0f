package dev.payonce.outbox;

import com.google.common.base.Ascii;
import dev.payonce.outbox.Places.Found;
import dev.payonce.outbox.tree.LooseName;
import dev.payonce.outbox.tree.Node;
import dev.payonce.outbox.tree.Undecodable;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.Refusal.Reason;
import org.jspecify.annotations.Nullable;

/** Finds the order that an event is about. A field that says so by its name is believed; all other places must agree. */
final class OrderIds {
    private static final LooseName ORDER_ID = new LooseName("order_id");
    private static final LooseName ID = new LooseName("id");
    private static final Places AGGREGATE = Places.of("aggregate_id");
    private static final Places KEY = Places.of("key");
    private static final Places BESIDE_THE_PAYLOAD = Places.of("aggregate_id, key");
    private static final Places INSIDE_AN_OBJECT =
            Places.of("payload:order_id, /order/id, /data/order/id, /payload/order/id");
    private static final Places OTHER_BARE_IDS = Places.of("/payload/id, payload:_id");
    private static final int LONGEST_QUOTE = 64;

    private final Places setting;

    OrderIds(InputSettings settings) {
        this.setting = Places.of(settings.orderIdField());
    }

    Found<String> find(Row row, String eventId) {
        Found<String> id = setting.all().isEmpty() ? usual(row, eventId) : setting.first(row, OrderIds::idIn);
        if (id != null) {
            return id;
        }
        throw new Undecodable(
                Reason.NO_ORDER_ID,
                setting.all().isEmpty()
                        ? "No order id is in the payload, the row's aggregate_id or the router's key. Point ORDER_ID_FIELD at it."
                        : "No order id is at " + setting + ", and nothing else is tried. Add the place that holds it to"
                                + " ORDER_ID_FIELD, after a comma: a pointer, key or aggregate_id.");
    }

    /** Where the key or aggregate_id is padded or binary, the spelling that the order's own event may have had. */
    static @Nullable String otherSpelling(Row row, Found<String> id) {
        String other;
        if (id.place().equals("key") || id.place().equals("aggregate_id")) {
            other = PlainIds.of(id.value());
        } else {
            try {
                Found<String> beside = BESIDE_THE_PAYLOAD.first(row, OrderIds::idIn);
                other = beside != null && PlainIds.agree(beside.value(), id.value()) ? beside.value() : null;
            } catch (Undecodable unreadableKey) {
                // Then no order was ever read from such a key.
                other = null;
            }
        }
        return id.value().equals(other) ? null : other;
    }

    private static @Nullable Found<String> usual(Row row, String eventId) {
        Node payload = row.payload();
        boolean cloudEvent = Wrapping.isCloudEvent(payload);
        Node named = payload.get(ORDER_ID);
        String stated = named.text() != null
                ? idIn(named)
                : cloudEvent ? idIn(row.wrapped().get(ORDER_ID)) : null;
        if (stated != null) {
            return new Found<>("payload:order_id", stated);
        }
        String bareId = unless(eventId, idIn((cloudEvent ? row.wrapped() : payload).get(ID)));
        Found<String> bare = bareId == null ? null : new Found<>("the payload's id", bareId);
        Found<String> inner = INSIDE_AN_OBJECT.first(row, OrderIds::idIn);
        if (bare == null && inner == null) {
            inner = OTHER_BARE_IDS.first(row, node -> unless(eventId, idIn(node)));
        }
        if (bare == null && inner == null) {
            return BESIDE_THE_PAYLOAD.first(row, OrderIds::idIn);
        }
        // Of spellings that agree, the first is the one that orders are stored under.
        return agreed(
                agreed(agreed(bare, AGGREGATE.first(row, OrderIds::idIn)), KEY.first(row, OrderIds::idIn)), inner);
    }

    private static @Nullable Found<String> agreed(@Nullable Found<String> first, @Nullable Found<String> second) {
        if (first != null && second != null && !PlainIds.agree(first.value(), second.value())) {
            throw new Undecodable(
                    Reason.NO_ORDER_ID,
                    "Two places could name the order, " + first.place() + " and "
                            + second.place()
                            + ", and they differ. Set ORDER_ID_FIELD to the one that does: a pointer such as"
                            + " /id or /order_id, or the word key or aggregate_id." + Refusal.PARTICULARS + "they are "
                            + quoted(first) + " and " + quoted(second) + ".");
        }
        return first != null ? first : second;
    }

    private static String quoted(Found<String> id) {
        return "'" + Ascii.truncate(id.value(), LONGEST_QUOTE, "…") + "'";
    }

    private static @Nullable String idIn(Node node) {
        return Ids.of(node, Reason.NO_ORDER_ID);
    }

    private static @Nullable String unless(String eventId, @Nullable String id) {
        return eventId.equals(id) ? null : id;
    }
}
