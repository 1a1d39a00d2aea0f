package dev.payonce.outbox.tree;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** JSON text to a tree. */
final class JsonTree {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(InputLimits.VALUE_BYTES)
                    .maxNameLength(InputLimits.VALUE_BYTES)
                    .build())
            .build();

    private interface Opening {
        JsonParser open() throws IOException;
    }

    private JsonTree() {}

    @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps an array.
    static Node parse(ByteBuffer bytes) {
        // Nearly every value is an object, which Jackson reads faster from its bytes.
        if (bytes.hasRemaining() && bytes.get(bytes.position()) == '{' && Utf8.isWellFormed(bytes)) {
            return parse(() -> JSON.createParser(bytes.array(), bytes.position(), bytes.remaining()));
        }
        String text = Utf8.decode(bytes);
        if (text == null) {
            throw Undecodable.unreadable(
                    "The value or its payload is binary, and names no schema: perhaps Protobuf, or Avro without its"
                            + " registry's id. Neither is read. Have the producer write UTF-8 JSON, or Avro through a schema registry.");
        }
        return parse(text);
    }

    /** Blank text is null. */
    static Node parse(String text) {
        if (text.startsWith("Struct{")) {
            throw Undecodable.unreadable("The value is Connect's description of a struct, not JSON. Set the"
                    + " connector's value.converter=org.apache.kafka.connect.json.JsonConverter.");
        }
        return parse(() -> JSON.createParser(text.startsWith("\uFEFF") ? text.substring(1) : text));
    }

    private static Node parse(Opening opening) {
        try (JsonParser parser = opening.open()) {
            Node root = parser.nextToken() == null ? Node.Nothing.NULL : read(parser, 0);
            if (parser.nextToken() != null) {
                throw Undecodable.unreadable("More text follows the JSON. Have the producer send one event a record.");
            }
            return root;
        } catch (IOException e) {
            // Jackson's own message quotes the payload.
            throw Undecodable.unreadable(
                    "The value or its payload is not JSON, or is cut off. Protobuf and XML are not read. Check the width of the payload column;"
                            + " a binary column needs value.converter.schemas.enable=true.");
        }
    }

    private static Node read(JsonParser parser, int depth) throws IOException {
        if (depth > InputLimits.DOCUMENT_DEPTH) {
            throw InputLimits.tooDeep();
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> readObject(parser, depth + 1);
            case START_ARRAY -> readArray(parser, depth + 1);
            case VALUE_STRING -> new Node.Text(parser.getText());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Node.Numeral(parser.getText());
            case VALUE_TRUE, VALUE_FALSE -> new Node.Flag(parser.getBooleanValue());
            default -> Node.Nothing.NULL;
        };
    }

    private static Node readObject(JsonParser parser, int depth) throws IOException {
        List<Node.Field> fields = new ArrayList<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            parser.nextToken();
            fields.add(new Node.Field(name, read(parser, depth)));
        }
        Node.Struct object = new Node.Struct(fields, null);
        // Names with different bits differ, which settles it for most objects.
        if (Long.bitCount(object.nameBits()) < fields.size() && hasANameTwice(fields)) {
            throw Undecodable.unreadable(
                    "A JSON object has the same key twice. Have the producer write each key once.");
        }
        return object;
    }

    private static boolean hasANameTwice(List<Node.Field> fields) {
        Set<String> names = Sets.newHashSetWithExpectedSize(fields.size());
        for (Node.Field field : fields) {
            if (!names.add(field.name())) {
                return true;
            }
        }
        return false;
    }

    private static Node readArray(JsonParser parser, int depth) throws IOException {
        List<Node> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(read(parser, depth));
        }
        return new Node.Items(items);
    }
}
