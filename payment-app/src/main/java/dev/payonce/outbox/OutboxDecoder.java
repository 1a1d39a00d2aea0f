package dev.payonce.outbox;

import static java.util.Objects.requireNonNullElse;

import dev.payonce.outbox.Decoded.Skipped;
import dev.payonce.outbox.Places.Found;
import dev.payonce.outbox.TypeNames.Meaning;
import dev.payonce.outbox.tree.InputLimits;
import dev.payonce.outbox.tree.Node;
import dev.payonce.outbox.tree.PayloadParser;
import dev.payonce.outbox.tree.Undecodable;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.Refusal.Reason;
import dev.payonce.registry.SchemaId;
import dev.payonce.registry.SchemaLookup;
import dev.payonce.registry.SchemaRegistry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/**
 * Reads a record of the orders topic: bytes to a tree ({@link PayloadParser}), to a row ({@link Row}), to an order
 * event ({@link OrderEvents}). Thread-safe.
 */
public final class OutboxDecoder {
    private static final int SURVEY_DEPTH = 8;

    private final SchemaRegistry registry;
    private final PayloadParser parser;
    private final OrderEvents shopEvents;
    private final boolean needsPayer;

    /**
     * What a record holds, whether or not it can be decoded.
     *
     * @param type as the record spells it; absent if it states none where the settings look
     * @param fields the text of each scalar by its place, which is written as a setting would name it
     */
    public record Contents(@Nullable String type, Map<String, String> fields) {}

    /** With {@code needsPayer}, an order that names no customer or no payment method is refused. */
    public OutboxDecoder(InputSettings settings, SchemaRegistry registry, boolean needsPayer) {
        this.registry = registry;
        this.parser = new PayloadParser(registry);
        this.shopEvents = new OrderEvents(settings);
        this.needsPayer = needsPayer;
    }

    /** Never throws, and waits only briefly, for a schema that it meets for the first time. */
    public Decoded decode(byte @Nullable [] key, byte @Nullable [] value, Headers headers, boolean beforeChargeFrom) {
        return guarded(() -> withPayer(read(key, value, headers, beforeChargeFrom), beforeChargeFrom));
    }

    /** Reads a command's payload as that of a row with this event id. */
    public Decoded decodeCommand(String id, boolean cancels, String payload, boolean beforeChargeFrom) {
        return guarded(() -> {
            if (payload.length() > InputLimits.VALUE_BYTES) {
                throw InputLimits.tooBig();
            }
            Node columns = new Node.Struct(
                    List.of(new Node.Field(shopEvents.payloadColumn.toString(), new Node.Text(payload))), null);
            Row row = new Row(columns, new RecordHeaders(), () -> Node.Nothing.ABSENT, shopEvents.payloadColumn);
            String eventId = requireNonNullElse(Ids.of(new Node.Text(id), Reason.NO_EVENT_ID), id);
            return withPayer(new Decoded.Event(shopEvents.event(row, eventId, cancels), false), beforeChargeFrom);
        });
    }

    /** Empty for a record that cannot be parsed, or whose schema has not come. */
    public Optional<Contents> contentsOf(byte @Nullable [] key, byte @Nullable [] value, Headers headers) {
        try {
            Row row = rowOf(parsed(value, headers), key, headers, shopEvents);
            Map<String, String> fields = Fields.of(row, SURVEY_DEPTH);
            Optional.ofNullable(Ids.of(row.routerKey(), Reason.NO_ORDER_ID)).ifPresent(id -> fields.put("key", id));
            Found<String> type = shopEvents.types.stated(row);
            return Optional.of(new Contents(type == null ? null : type.value(), fields));
        } catch (Undecodable unreadable) {
            return Optional.empty();
        }
    }

    /** Whether IGNORE_EVENTS lists the type. */
    public boolean ignores(String type) {
        return shopEvents.types.meaningOf(new Found<>("", type)) == Meaning.IGNORED;
    }

    /** The names that PAYLOAD_COLUMN could have, for a record that lacks the column that it names now. */
    public List<String> otherPayloadColumnsOf(byte @Nullable [] value, Headers headers) {
        try {
            return rowOf(parsed(value, headers), null, headers, shopEvents).objectColumns();
        } catch (Undecodable unreadable) {
            return List.of();
        }
    }

    /** Whether a record of this schema would still have to wait. Asking keeps a fetch going. */
    public boolean awaits(SchemaId schema) {
        return registry.lookup(schema) instanceof SchemaLookup.Pending;
    }

    private static Decoded guarded(Supplier<Decoded> reading) {
        try {
            return reading.get();
        } catch (Undecodable early) {
            return early.awaited() == null
                    ? new Decoded.Refused(early.refusal())
                    : new Decoded.AwaitingSchema(early.awaited());
        } catch (RuntimeException bug) {
            // Its message may quote the payload.
            return new Decoded.Refused(new Refusal(
                    Reason.UNREADABLE,
                    "The decoder failed with " + bug.getClass().getName()
                            + ". Report this as a bug, and replay once it is fixed."));
        }
    }

    private Decoded read(byte @Nullable [] key, byte @Nullable [] value, Headers headers, boolean beforeChargeFrom) {
        if (value != null && Heartbeats.matches(value)) {
            return Skipped.as(Skipped.Why.HEARTBEAT);
        }
        OrderEvents events = requireNonNullElse(RoutedRecord.readerOf(headers), shopEvents);
        Node tree;
        try {
            tree = parsed(value, headers);
        } catch (Undecodable early) {
            // The router passes on payloads of any format, and those of other types are not ours to read.
            // A column could gainsay the header, which is worth parking a record for, but not holding its partition.
            Found<String> type = early.awaited() == null || beforeChargeFrom ? typeInHeaders(key, headers) : null;
            if (type == null || mayBeOurs(type)) {
                throw early;
            }
            return new Skipped(Skipped.Why.OTHER_TYPE, type.value());
        }
        if ((!tree.exists() || Heartbeats.matches(tree)) && !mayBeOurs(typeInHeaders(key, headers))) {
            return Skipped.as(tree.exists() ? Skipped.Why.HEARTBEAT : Skipped.Why.EMPTY);
        }
        return events.of(rowOf(tree, key, headers, events));
    }

    private Node parsed(byte @Nullable [] value, Headers headers) {
        if (value != null && value.length > InputLimits.VALUE_BYTES) {
            throw InputLimits.tooBig();
        }
        return parser.value(value, headers);
    }

    private Row rowOf(Node tree, byte @Nullable [] key, Headers headers, OrderEvents events) {
        return new Row(tree, headers, () -> parser.key(key, headers), events.payloadColumn);
    }

    private @Nullable Found<String> typeInHeaders(byte @Nullable [] key, Headers headers) {
        return shopEvents.types.stated(rowOf(Node.Nothing.ABSENT, key, headers, shopEvents));
    }

    private boolean mayBeOurs(@Nullable Found<String> type) {
        Meaning meaning = type == null ? Meaning.OTHER : shopEvents.types.meaningOf(type);
        return meaning != Meaning.OTHER && meaning != Meaning.IGNORED;
    }

    /** An order that is not ours to charge needs no payer, and must reach the ledger to be protected. */
    private Decoded withPayer(Decoded decoded, boolean beforeChargeFrom) {
        return needsPayer
                        && !beforeChargeFrom
                        && decoded instanceof Decoded.Event event
                        && !event.snapshot()
                        && event.event() instanceof OrderEvent.Created order
                ? shopEvents
                        .missingPayer(order)
                        .<Decoded>map(Decoded.Refused::new)
                        .orElse(decoded)
                : decoded;
    }
}
