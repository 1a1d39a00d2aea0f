package dev.payonce.outbox;

import com.fasterxml.jackson.core.JsonPointer;
import dev.payonce.outbox.tree.LooseName;
import dev.payonce.outbox.tree.Node;
import java.util.LinkedHashMap;
import java.util.Map;

/** Lists what a row holds and where, in the words of {@link Places}: for a cure to name a place, and for {@code init}. */
final class Fields {
    private static final int MOST = 500;
    private static final int LONGEST_NAME = 100;

    private final Map<String, String> texts = new LinkedHashMap<>();

    private Fields() {}

    /** Each scalar's text by its place, down to this depth of the payload. An array's first item stands for all. */
    static Map<String, String> of(Row row, int depth) {
        Fields fields = new Fields();
        row.headerNames().limit(MOST).forEach(name -> fields.add("header:" + name, row.header(new LooseName(name)), 0));
        if (row.columns() instanceof Node.Struct columns) {
            columns.fields().forEach(column -> fields.add("column:" + column.name(), column.value(), 0));
        }
        fields.add("", row.payload(), depth);
        return fields.texts;
    }

    /** The last part of a place, folded. */
    static String nameIn(String place) {
        return LooseName.fold(place.substring(Math.max(place.lastIndexOf('/'), place.indexOf(':')) + 1));
    }

    private void add(String place, Node node, int depth) {
        String text = node.untyped().text();
        if (texts.size() >= MOST) {
            return;
        } else if (text != null && !place.isEmpty() && (depth == 0 || node.text() != null || isId(place))) {
            texts.put(place, text);
        } else if (depth > 0 && node instanceof Node.Items list && !list.items().isEmpty()) {
            add(place + "/*", list.items().get(0), depth - 1);
        } else if (depth > 0 && node instanceof Node.Struct struct) {
            for (Node.Field field : struct.fields()) {
                // A comma would end the place in a list.
                if (field.name().length() <= LONGEST_NAME && !field.name().contains(",")) {
                    add(place + JsonPointer.empty().appendProperty(field.name()), field.value(), depth - 1);
                }
            }
        }
    }

    /** A typed id is listed under its own name, not under that of its wrapper's field. */
    private static boolean isId(String place) {
        return nameIn(place).endsWith("id");
    }
}
