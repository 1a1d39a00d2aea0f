package dev.payonce.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.payonce.payment.OrderEvent;
import java.util.Optional;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** An order event as the outbox router would send it. Decoding it gives the same event under any settings. */
public final class RoutedRecord {
    /** Marks a record as written by us, in {@link #LAYOUT} rather than in the shop's. Its value is the version. */
    static final String LAYOUT_HEADER = "payonce.layout";

    static final InputSettings LAYOUT = InputSettings.withDefaultCurrency("none");

    private final OrderEvent event;
    private final boolean snapshot;

    private RoutedRecord(OrderEvent event, boolean snapshot) {
        this.snapshot = snapshot;
        this.event = event;
    }

    public static RoutedRecord of(OrderEvent event) {
        return new RoutedRecord(event, false);
    }

    /** Says that its row came from a snapshot, so that a replay does not take it for a new order. */
    public static RoutedRecord ofSnapshot(OrderEvent event) {
        return new RoutedRecord(event, true);
    }

    public byte[] key() {
        return event.orderId().getBytes(UTF_8);
    }

    public byte[] value() {
        ObjectNode payload = JsonNodeFactory.instance.objectNode().put("order_id", event.orderId());
        if (event instanceof OrderEvent.Created created) {
            payload.put("total", created.amount().major())
                    .put("currency", created.amount().currencyCode());
            Optional.ofNullable(created.payer().customerId()).ifPresent(id -> payload.put("customer_id", id));
            Optional.ofNullable(created.payer().paymentMethod())
                    .ifPresent(token -> payload.put("payment_method", token));
        }
        return payload.toString().getBytes(UTF_8);
    }

    /** New headers at each call, which the caller may add to. */
    public Headers headers() {
        String id = PayloadParser.looksLikeJson(event.eventId())
                ? new TextNode(event.eventId()).toString()
                : event.eventId();
        String type = event instanceof OrderEvent.Created ? "OrderCreated" : "OrderCancelled";
        return new RecordHeaders()
                .add("id", id.getBytes(UTF_8))
                .add("eventType", type.getBytes(UTF_8))
                .add("__op", (snapshot ? "r" : "c").getBytes(UTF_8))
                .add(LAYOUT_HEADER, "1".getBytes(UTF_8));
    }
}
