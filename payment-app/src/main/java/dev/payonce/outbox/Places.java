package dev.payonce.outbox;

import dev.payonce.outbox.tree.LooseName;
import dev.payonce.outbox.tree.Node;
import dev.payonce.outbox.tree.Pointer;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a fact may be, as a list. The settings and the usual places are written in the same words:
 *
 * <pre>
 * /a/b              a pointer from the payload's root
 * key               the router's key
 * aggregate_id      short for column:aggregate_id
 * column:NAME       a column of the outbox row
 * header:NAME       a header of the Kafka record
 * cloudevent:NAME   an attribute of a CloudEvent, structured or binary
 * payload:NAME      a field of the payload, or of what the payload wraps
 * </pre>
 */
record Places(List<Place> all) {
    private static final String ONE = "\\s*(/[^,]*|key|aggregate_id|(column|header|cloudevent|payload):[^,]+)\\s*";
    static final String SYNTAX = "|" + ONE + "(," + ONE + ")*";

    record Place(String name, Function<Row, Node> reader) {}

    record Found<T>(String place, T value) {}

    static Places of(String list) {
        return new Places(InputSettings.items(list).stream()
                .map(name -> new Place(name, readerOf(name)))
                .toList());
    }

    /** The places that a setting names, or the usual ones if it is unset. */
    static Places of(String setting, String usual) {
        return of(setting.isEmpty() ? usual : setting);
    }

    /** The first place whose node means something, and that meaning. */
    <T> @Nullable Found<T> first(Row row, Function<Node, @Nullable T> meaning) {
        return firstBut(null, row, meaning);
    }

    /** The same, passing over the place of something that has been found already. */
    <T> @Nullable Found<T> firstBut(@Nullable Found<?> known, Row row, Function<Node, @Nullable T> meaning) {
        for (int i = 0; i < all.size(); i++) {
            Place place = all.get(i);
            Node node = known != null && known.place().equals(place.name())
                    ? Node.Nothing.ABSENT
                    : place.reader().apply(row);
            T value = node.exists() ? meaning.apply(node) : null;
            if (value != null) {
                return new Found<>(place.name(), value);
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return all.stream().map(Place::name).collect(Collectors.joining(", "));
    }

    private static Function<Row, Node> readerOf(String place) {
        if (place.startsWith("/")) {
            Pointer pointer = new Pointer(place);
            return row -> pointer.in(row.payload());
        }
        int colon = place.indexOf(':');
        LooseName name = new LooseName(place.substring(colon + 1));
        LooseName binaryAttribute = new LooseName("ce_" + name);
        return switch (colon < 0 ? place : place.substring(0, colon)) {
            case "key" -> Row::routerKey;
            case "column", "aggregate_id" -> row -> row.columns().get(name);
            case "header" -> row -> row.header(name);
            case "cloudevent" -> row -> either(row.header(binaryAttribute), () -> row.attribute(name));
            case "payload" ->
                row -> either(row.payload().get(name), () -> row.wrapped().get(name));
            default -> throw new IllegalArgumentException("No place is called " + place);
        };
    }

    private static Node either(Node first, Supplier<Node> second) {
        return first.exists() ? first : second.get();
    }
}
