package dev.payonce.outbox;

import dev.payonce.payment.Refusal;
import dev.payonce.payment.Refusal.Reason;
import dev.payonce.registry.SchemaId;
import dev.payonce.registry.SchemaLookup;
import dev.payonce.registry.SchemaRegistry;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/**
 * Reads a record of the orders topic: bytes to a tree ({@link PayloadParser}), to a row ({@link Row}), to an order event
 * ({@link OrderEvents}). Thread-safe.
 */
public final class OutboxDecoder {
    private final SchemaRegistry registry;
    private final PayloadParser trees;
    private final OrderEvents shopEvents;
    private final OrderEvents ownEvents = new OrderEvents(RoutedRecord.LAYOUT);

    public OutboxDecoder(InputSettings settings, SchemaRegistry registry) {
        this.registry = registry;
        this.trees = new PayloadParser(registry);
        this.shopEvents = new OrderEvents(settings);
    }

    /** Never throws, and waits only briefly, for a schema that it meets for the first time. */
    public Decoded decode(byte @Nullable [] key, byte @Nullable [] value, Headers headers) {
        return guarded(() -> read(key, value, headers));
    }

    /** Reads a command's payload as that of a row with this event id. */
    public Decoded decodeCommand(String eventId, boolean cancels, String payload) {
        return guarded(() -> {
            if (payload.length() > InputLimits.VALUE_BYTES) {
                throw InputLimits.tooBig();
            }
            Node row = new Node.Struct(
                    List.of(
                            new Node.Field("event_id", new Node.Text(eventId)),
                            new Node.Field("event_type", new Node.Text(cancels ? "OrderCancelled" : "OrderCreated")),
                            new Node.Field("payload", new Node.Text(payload))),
                    null);
            return shopEvents.of(new Row(row, new RecordHeaders()), () -> Node.Nothing.NULL);
        });
    }

    private static Decoded guarded(Supplier<Decoded> reading) {
        try {
            return reading.get();
        } catch (Undecodable early) {
            return early.result();
        } catch (RuntimeException bug) {
            // Its message may quote the payload.
            return new Decoded.Refused(new Refusal(
                    Reason.UNREADABLE,
                    "The decoder failed with " + bug.getClass().getName()
                            + ". Report this as a bug, and replay once it is fixed."));
        }
    }

    /** Whether a record of this schema would still have to wait. Asking keeps a fetch going. */
    public boolean awaits(SchemaId schema) {
        return registry.lookup(schema) instanceof SchemaLookup.Pending;
    }

    private Decoded read(byte @Nullable [] key, byte @Nullable [] value, Headers headers) {
        if (value != null && value.length > InputLimits.VALUE_BYTES) {
            throw InputLimits.tooBig();
        }
        if (value != null && Heartbeats.matches(value)) {
            return Decoded.Skipped.HEARTBEAT;
        }
        Node tree;
        try {
            tree = trees.value(value, headers);
        } catch (Undecodable early) {
            // The router passes on payloads of any format, and those of other types are not ours to read.
            boolean foreign = early.result() instanceof Decoded.Refused && typeIn(headers) == EventType.OTHER;
            return foreign ? Decoded.Skipped.OTHER_TYPE : early.result();
        }
        if ((!tree.exists() || Heartbeats.matches(tree)) && !namesOrderEvent(headers)) {
            return tree.exists() ? Decoded.Skipped.HEARTBEAT : Decoded.Skipped.EMPTY;
        }
        OrderEvents events = headers.lastHeader(RoutedRecord.LAYOUT_HEADER) == null ? shopEvents : ownEvents;
        return events.of(new Row(tree, headers), () -> trees.key(key, headers));
    }

    private static boolean namesOrderEvent(Headers headers) {
        EventType type = typeIn(headers);
        return type == EventType.CREATED || type == EventType.CANCELLED;
    }

    private static @Nullable EventType typeIn(Headers headers) {
        return EventType.of(name -> PayloadParser.header(headers, name));
    }
}
