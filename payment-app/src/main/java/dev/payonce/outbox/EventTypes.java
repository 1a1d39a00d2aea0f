package dev.payonce.outbox;

import com.google.common.base.Ascii;
import dev.payonce.outbox.Places.Found;
import dev.payonce.outbox.TypeNames.Meaning;
import dev.payonce.outbox.tree.Node;
import dev.payonce.outbox.tree.Undecodable;
import dev.payonce.outbox.tree.Utf8;
import dev.payonce.payment.Refusal.Reason;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds an event's type. */
final class EventTypes {
    private static final String USUAL =
            "column:event_type, column:type, header:eventType, header:type, cloudevent:type, payload:event_type";
    private static final Pattern MADE_UP_BY_CONNECT =
            Pattern.compile("(?i)Value|Envelope|payload|ConnectDefault\\d*|CloudEvents?");

    /** Fields that hold nothing but an event's type. A plain "type" may as well be the order's. */
    private static final Pattern TYPE_FIELD =
            Pattern.compile("_?(typeid|x?(event|message|detail)(type|name)|event|[@$]type)");

    private static final int LONGEST_QUOTE = 200;

    private final TypeNames names;
    private final Places places;
    private final boolean usualPlaces;
    private final @Nullable Meaning fallback;

    EventTypes(InputSettings settings) {
        this.names = new TypeNames(settings);
        this.places = Places.of(settings.eventTypeField(), USUAL);
        this.usualPlaces = settings.eventTypeField().isEmpty();
        this.fallback = settings.defaultMeaning();
    }

    /** The type as the record spells it; null if it states none. */
    @Nullable
    Found<String> stated(Row row) {
        // What a logical decoding message of another prefix holds need not be JSON.
        Found<String> type = row.isOpaqueMessage() ? null : places.first(row, EventTypes::nameIn);
        if (type != null || !(usualPlaces || row.messagePrefix().exists())) {
            return type;
        }
        String name = nameIn(row.messagePrefix());
        name = name != null ? name : recordName(row.wrapped());
        name = name != null ? name : recordName(row.payload());
        name = name != null ? name : recordName(row.columns());
        return name == null ? null : new Found<>("the record's name", name);
    }

    Meaning meaningOf(Found<String> stated) {
        return names.meaningOf(stated.value());
    }

    /** What the stated type means, once no other place gainsays it. Never a lookalike: that is refused. */
    Meaning confirmed(Row row, Found<String> stated) {
        Meaning meaning = meaningOf(stated);
        if (meaning == Meaning.LOOKALIKE) {
            throw new Undecodable(
                    Reason.UNKNOWN_EVENT_TYPE,
                    "The type " + quoted(stated.value()) + " looks like one that moves"
                            + " money, but no setting lists it. Add it to CHARGE_EVENT or CANCEL_EVENT if it does, and otherwise to IGNORE_EVENTS.");
        }
        Found<Meaning> other = usualPlaces && meaning != Meaning.IGNORED ? gainsaying(row, stated, meaning) : null;
        if (other != null) {
            throw new Undecodable(
                    Reason.NO_EVENT_TYPE,
                    "The record states two types, in " + stated.place() + " and in " + other.place()
                            + ". Set EVENT_TYPE_FIELD to the place that says what to do.");
        }
        return meaning;
    }

    /** For a record that states no type where we look. The default applies only if it states none elsewhere either. */
    Meaning unstated(Row row) {
        for (Map.Entry<String, String> field : Fields.of(row, 2).entrySet()) {
            if (statesAnotherType(field.getKey(), field.getValue())) {
                throw new Undecodable(
                        Reason.NO_EVENT_TYPE,
                        "The record seems to state its type in " + field.getKey()
                                + ", which is not read. Set EVENT_TYPE_FIELD=" + field.getKey()
                                + ", and list the types in"
                                + " CHARGE_EVENT and CANCEL_EVENT.");
            }
        }
        if (fallback != null) {
            return fallback;
        }
        throw new Undecodable(
                Reason.NO_EVENT_TYPE,
                usualPlaces
                        ? "The record names no event type. Point EVENT_TYPE_FIELD at it, or give the outbox router"
                                + " table.fields.additional.placement=<type column>:header:eventType. Set DEFAULT_EVENT_TYPE only if"
                                + " the topic carries one type."
                        : "The record has no type at " + places + ". Add the place that holds it to EVENT_TYPE_FIELD.");
    }

    private @Nullable Found<Meaning> gainsaying(Row row, Found<String> stated, Meaning meaning) {
        try {
            return places.firstBut(stated, row, node -> {
                String name = nameIn(node);
                Meaning other = name == null ? null : names.meaningOf(name);
                return other != meaning && (other == Meaning.CHARGE || other == Meaning.CANCEL) ? other : null;
            });
        } catch (Undecodable unreadablePayload) {
            // That is no fault in a type that is skipped, and in one of ours it comes up again.
            return null;
        }
    }

    private boolean statesAnotherType(String place, String text) {
        String field = Fields.nameIn(place);
        boolean typeField = TYPE_FIELD.matcher(field).matches();
        if (text.isBlank() || !(typeField || field.matches(".*(type|kind|name|status|action)"))) {
            return false;
        }
        Meaning meaning = names.meaningOf(text);
        return meaning == Meaning.OTHER
                ? typeField
                        || (field.equals("type")
                                && TypeNames.stemsOf(Ascii.truncate(text, LONGEST_QUOTE, "")).stream()
                                        .anyMatch(stem -> stem.matches("order.+")))
                : meaning != fallback;
    }

    /** The type of Debezium's CloudEvent around a change event says nothing of the row. */
    private static @Nullable String nameIn(Node node) {
        String text = node instanceof Node.Bytes bytes ? Utf8.decode(bytes.content()) : node.text();
        return text == null || text.isBlank() || text.startsWith("io.debezium.") ? null : text;
    }

    private static @Nullable String recordName(Node node) {
        String name = node instanceof Node.Struct struct ? struct.recordName() : null;
        return name == null || MADE_UP_BY_CONNECT.matcher(name).matches() ? null : name;
    }

    private static String quoted(String name) {
        return "'" + Ascii.truncate(name, LONGEST_QUOTE, "…") + "'";
    }
}
