package dev.payonce.outbox;

import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import dev.payonce.payment.Refusal.Reason;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The third step: a row to the order event that it means. For each fact, the first place that has it wins. */
final class OrderEvents {
    private static final LooseName ID = new LooseName("id");
    private static final LooseName EVENT_ID = new LooseName("event_id");
    private static final LooseName ORDER_ID = new LooseName("order_id");
    private static final LooseName AGGREGATE_ID = new LooseName("aggregate_id");
    private static final LooseName CUSTOMER_ID = new LooseName("customer_id");
    private static final LooseName PAYMENT_METHOD = new LooseName("payment_method");

    private final @Nullable EventType defaultType;
    private final Pointer orderIdField;
    private final Amounts amounts;

    OrderEvents(InputSettings settings) {
        this.defaultType = settings.fallbackType();
        this.orderIdField = new Pointer(settings.orderIdField());
        this.amounts = new Amounts(settings);
    }

    /** The key is read only if it is needed: it may be in a format that we cannot read. */
    Decoded of(Row row, Supplier<Node> key) {
        RowChange operation = row.operation();
        if (operation.skipped != null) {
            return operation.skipped;
        }
        EventType named = EventType.of(row);
        EventType type = named != null ? named : defaultType;
        if (type == EventType.OTHER) {
            return Decoded.Skipped.OTHER_TYPE;
        }
        if (!row.payload().exists() && type == EventType.CREATED) {
            throw Undecodable.unreadable(
                    "An OrderCreated has no payload. Have the producer fill the payload column, and"
                            + " check the router's table.field.event.payload.");
        }
        String eventId = eventId(row);
        if (type == null) {
            throw new Undecodable(
                    Reason.NO_EVENT_TYPE,
                    "The record names no event type. Give the router"
                            + " table.fields.additional.placement=<type column>:header:eventType, or set DEFAULT_EVENT_TYPE if"
                            + " the topic carries one type only.");
        }
        String orderId = orderId(row, eventId, key);
        OrderEvent event = type == EventType.CREATED
                ? new OrderEvent.Created(eventId, orderId, amounts.of(row), payer(row.payload()))
                : new OrderEvent.Cancelled(eventId, orderId);
        return new Decoded.Event(event, operation == RowChange.SNAPSHOT);
    }

    private static String eventId(Row row) {
        String id = rowId(row);
        id = id != null ? id : Ids.of(row.header(ID), Reason.NO_EVENT_ID);
        id = id != null ? id : Ids.of(row.payload().get(EVENT_ID), Reason.NO_EVENT_ID);
        if (id == null) {
            throw new Undecodable(
                    Reason.NO_EVENT_ID,
                    "No event id is in the row, the header 'id' or the payload's"
                            + " event_id. Check the router's table.field.event.id; a binary id needs binary.handling.mode=base64.");
        }
        return id;
    }

    private static @Nullable String rowId(Row row) {
        String id = Ids.of(row.columns().get(EVENT_ID), Reason.NO_EVENT_ID);
        return id != null ? id : Ids.of(row.columns().get(ID), Reason.NO_EVENT_ID);
    }

    private String orderId(Row row, String eventId, Supplier<Node> key) {
        String id = Ids.of(orderIdField.in(row.payload()), Reason.NO_ORDER_ID);
        id = id != null ? id : Ids.of(row.payload().get(ORDER_ID), Reason.NO_ORDER_ID);
        id = id != null ? id : unless(eventId, Ids.of(row.payload().get(ID), Reason.NO_ORDER_ID));
        id = id != null ? id : Ids.of(row.columns().get(AGGREGATE_ID), Reason.NO_ORDER_ID);
        // Only the router keys a record by its order. Elsewhere the key is the row's own id.
        if (id == null && !row.isChangeEvent()) {
            id = unless(rowId(row), Ids.of(key.get(), Reason.NO_ORDER_ID));
        }
        if (id == null) {
            throw new Undecodable(
                    Reason.NO_ORDER_ID,
                    "No order id is in the payload, the row's aggregate_id or the"
                            + " router's key. Set ORDER_ID_FIELD, or the router's table.field.event.key.");
        }
        return id;
    }

    private static @Nullable String unless(@Nullable String eventId, @Nullable String id) {
        return Objects.equals(id, eventId) ? null : id;
    }

    private static Payer payer(Node payload) {
        return new Payer(
                Ids.of(payload.get(CUSTOMER_ID), Reason.UNREADABLE),
                Ids.verbatim(payload.get(PAYMENT_METHOD), Reason.UNREADABLE));
    }
}
