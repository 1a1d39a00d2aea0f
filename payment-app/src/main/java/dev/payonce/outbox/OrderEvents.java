package dev.payonce.outbox;

import dev.payonce.outbox.Decoded.Skipped;
import dev.payonce.outbox.Places.Found;
import dev.payonce.outbox.TypeNames.Meaning;
import dev.payonce.outbox.tree.LooseName;
import dev.payonce.outbox.tree.Undecodable;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.Refusal.Reason;
import java.util.Optional;

/** Reads a row as the order event that it means, under one set of settings. */
final class OrderEvents {
    private static final String USUAL_EVENT_ID =
            "column:event_id, column:id, column:_id, header:id, cloudevent:id, payload:event_id";

    final LooseName payloadColumn;
    final EventTypes types;
    private final Places eventIds;
    private final boolean usualEventIds;
    private final OrderIds orderIds;
    private final Amounts amounts;
    private final Places customers;
    private final Places paymentMethods;

    OrderEvents(InputSettings settings) {
        this.payloadColumn = new LooseName(settings.payloadColumn());
        this.types = new EventTypes(settings);
        this.eventIds = Places.of(settings.eventIdField(), USUAL_EVENT_ID);
        this.usualEventIds = settings.eventIdField().isEmpty();
        this.orderIds = new OrderIds(settings);
        this.amounts = new Amounts(settings);
        this.customers = Places.of(settings.customerField(), "payload:customer_id");
        this.paymentMethods = Places.of(settings.paymentMethodField(), "payload:payment_method");
    }

    Decoded of(Row row) {
        RowChange change = row.change();
        if (change.skipped != null) {
            return Skipped.as(change.skipped);
        }
        Found<String> stated = types.stated(row);
        Meaning meaning = stated == null ? null : types.confirmed(row, stated);
        if (stated != null && meaning != Meaning.CHARGE && meaning != Meaning.CANCEL) {
            return new Skipped(Skipped.Why.OTHER_TYPE, stated.value());
        }
        String eventId = eventId(row);
        boolean cancels = (meaning != null ? meaning : types.unstated(row)) == Meaning.CANCEL;
        return new Decoded.Event(event(row, eventId, cancels), change == RowChange.SNAPSHOT);
    }

    OrderEvent event(Row row, String eventId, boolean cancels) {
        if (!cancels && !row.payload().exists()) {
            throw Undecodable.unreadable(
                    "An event that charges has no payload. Have the producer fill the payload column, and"
                            + " check PAYLOAD_COLUMN or the router's table.field.event.payload.");
        }
        Found<String> orderId = orderIds.find(row, eventId);
        return cancels
                ? new OrderEvent.Cancelled(
                        eventId, orderId.value(), amounts.statedBy(row), OrderIds.otherSpelling(row, orderId))
                : new OrderEvent.Created(eventId, orderId.value(), amounts.of(row), payer(row));
    }

    /** Why a provider that charges saved cards cannot charge this order. */
    Optional<Refusal> missingPayer(OrderEvent.Created order) {
        boolean noCustomer = order.payer().customerId() == null;
        if (order.amount().isZero() || (!noCustomer && order.payer().paymentMethod() != null)) {
            return Optional.empty();
        }
        return Optional.of(new Refusal(
                Reason.NO_PAYER,
                "The provider needs the order's "
                        + (noCustomer
                                ? "customer, and none is at " + customers + ". Point CUSTOMER_FIELD"
                                : "payment method, and none is at " + paymentMethods + ". Point PAYMENT_METHOD_FIELD")
                        + " at the provider's id for it."));
    }

    private String eventId(Row row) {
        Found<String> id = eventIds.first(row, node -> Ids.of(node, Reason.NO_EVENT_ID));
        if (id == null) {
            throw new Undecodable(
                    Reason.NO_EVENT_ID,
                    usualEventIds
                            ? "No event id is in the row, the header 'id', a CloudEvent's id or the payload's event_id. Point"
                                    + " EVENT_ID_FIELD at it. If the outbox's id is binary, the connector needs binary.handling.mode=base64."
                            : "No event id is at " + eventIds + ". Add the place that holds it to EVENT_ID_FIELD.");
        }
        return id.value();
    }

    private Payer payer(Row row) {
        Found<String> customer = customers.first(row, node -> Ids.of(node, Reason.UNREADABLE));
        Found<String> method = paymentMethods.first(row, node -> Ids.verbatim(node.untyped(), Reason.UNREADABLE));
        return new Payer(customer == null ? null : customer.value(), method == null ? null : method.value());
    }
}
