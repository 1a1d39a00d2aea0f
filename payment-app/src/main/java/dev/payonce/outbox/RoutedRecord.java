package dev.payonce.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.payonce.outbox.tree.PayloadParser;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.StatedAmount;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** An order event as the outbox router would send it. Decoding it gives the same event under any settings. */
public final class RoutedRecord {
    /** Marks a record as written by us, in a layout of our own rather than in the shop's. Its value names the layout. */
    private static final String LAYOUT_HEADER = "payonce.layout";

    private static final String IN_MAJOR_UNITS = "1";
    private static final String IN_MINOR_UNITS = "1-minor";
    private static final OrderEvents MAJOR_READER = readerIn("major");
    private static final OrderEvents MINOR_READER = readerIn("minor");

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

    /** Null for a record that we did not write. */
    static @Nullable OrderEvents readerOf(Headers headers) {
        Header layout = headers.lastHeader(LAYOUT_HEADER);
        if (layout == null) {
            return null;
        }
        return Arrays.equals(layout.value(), IN_MINOR_UNITS.getBytes(UTF_8)) ? MINOR_READER : MAJOR_READER;
    }

    private static OrderEvents readerIn(String unit) {
        return new OrderEvents(InputSettings.of(Map.of("DEFAULT_CURRENCY", "none", "AMOUNT_UNIT", unit)));
    }

    /** The order's id, in its other spelling if it has one, so that a replay finds the order by either. */
    public byte[] key() {
        String other = event instanceof OrderEvent.Cancelled cancelled ? cancelled.otherSpelling() : null;
        return requireNonNullElse(other, event.orderId()).getBytes(UTF_8);
    }

    public byte[] value() {
        ObjectNode payload = JsonNodeFactory.instance.objectNode().put("order_id", event.orderId());
        if (event instanceof OrderEvent.Created created) {
            payload.put("total", created.amount().major())
                    .put("currency", created.amount().currencyCode());
            Optional.ofNullable(created.payer().customerId()).ifPresent(id -> payload.put("customer_id", id));
            Optional.ofNullable(created.payer().paymentMethod())
                    .ifPresent(token -> payload.put("payment_method", token));
        } else if (statedAmount() != null) {
            payload.put("total", statedAmount().value());
            Optional.ofNullable(statedAmount().currency())
                    .ifPresent(currency -> payload.put("currency", currency.getCurrencyCode()));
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
                .add(
                        LAYOUT_HEADER,
                        (statedAmount() != null && statedAmount().inMinorUnits() ? IN_MINOR_UNITS : IN_MAJOR_UNITS)
                                .getBytes(UTF_8));
    }

    private @Nullable StatedAmount statedAmount() {
        return event instanceof OrderEvent.Cancelled cancelled ? cancelled.amount() : null;
    }
}
