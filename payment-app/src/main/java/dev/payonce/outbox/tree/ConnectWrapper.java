package dev.payonce.outbox.tree;

import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Takes off the {@code schema} wrapper of Connect's JSON converter, and restores the bytes and decimals it describes. */
final class ConnectWrapper {
    private static final LooseName SCHEMA = new LooseName("schema");
    private static final LooseName APICURIO_SCHEMA_ID = new LooseName("schemaId");
    private static final LooseName PAYLOAD = new LooseName("payload");
    private static final LooseName TYPE = new LooseName("type");
    private static final LooseName NAME = new LooseName("name");
    private static final LooseName FIELDS = new LooseName("fields");
    private static final LooseName FIELD = new LooseName("field");
    private static final LooseName ITEMS = new LooseName("items");
    private static final LooseName VALUES = new LooseName("values");
    private static final Pointer SCALE = new Pointer("/parameters/scale");

    private ConnectWrapper() {}

    /** Leaves as it is whatever is not wrapped. */
    static Node unwrap(Node node) {
        if (node instanceof Node.Struct struct && struct.fields().size() == 2 && struct.has(PAYLOAD)) {
            Node schema = struct.get(SCHEMA);
            if (schema == Node.Nothing.NULL || struct.has(APICURIO_SCHEMA_ID) || isSchema(schema)) {
                return restorer(schema).apply(struct.get(PAYLOAD));
            }
        }
        return node;
    }

    static boolean isSchema(Node node) {
        return node.has(TYPE);
    }

    /** What to do to a value of this schema. */
    static UnaryOperator<Node> restorer(Node schema) {
        return switch (requireNonNullElse(schema.get(TYPE).text(), "")) {
            case "bytes" -> bytesRestorer(schema);
            case "struct" -> structRestorer(schema);
            case "map" -> {
                UnaryOperator<Node> values = restorer(schema.get(VALUES));
                yield node -> node instanceof Node.Struct map ? restoreFields(map, name -> values) : node;
            }
            case "array" -> {
                UnaryOperator<Node> items = restorer(schema.get(ITEMS));
                yield node -> node instanceof Node.Items list
                        ? new Node.Items(list.items().stream().map(items).toList())
                        : node;
            }
            default -> UnaryOperator.identity();
        };
    }

    private static UnaryOperator<Node> bytesRestorer(Node schema) {
        boolean decimal =
                "org.apache.kafka.connect.data.Decimal".equals(schema.get(NAME).text());
        String scale = decimal ? SCALE.in(schema).text() : null;
        return node -> node instanceof Node.Text base64 ? BinaryDecimal.of(decode(base64), scale) : node;
    }

    private static UnaryOperator<Node> structRestorer(Node schema) {
        Map<String, UnaryOperator<Node>> byField = new HashMap<>();
        if (schema.get(FIELDS) instanceof Node.Items fields) {
            fields.items()
                    .forEach(field ->
                            byField.put(requireNonNullElse(field.get(FIELD).text(), ""), restorer(field)));
        }
        String schemaName = schema.get(NAME).text();
        return node -> node instanceof Node.Struct struct
                ? BinaryDecimal.ifVariableScale(
                        schemaName, restoreFields(struct, name -> byField.getOrDefault(name, UnaryOperator.identity())))
                : node;
    }

    private static Node.Struct restoreFields(Node.Struct struct, Function<String, UnaryOperator<Node>> restorers) {
        List<Node.Field> fields = new ArrayList<>(struct.fields().size());
        for (Node.Field field : struct.fields()) {
            fields.add(
                    new Node.Field(field.name(), restorers.apply(field.name()).apply(field.value())));
        }
        return new Node.Struct(fields, null);
    }

    private static Node decode(Node.Text base64) {
        try {
            return new Node.Bytes(ByteBuffer.wrap(Base64.getDecoder().decode(base64.text())));
        } catch (IllegalArgumentException e) {
            return base64;
        }
    }
}
