package dev.payonce.outbox.tree;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Avro bytes to a tree. Unlike Avro's own reader, it allocates nothing on the word of a length in the data. */
final class AvroTree {
    private final BinaryDecoder in;
    /** Nulls and empty records take no bytes, so the size of the data alone does not bound the tree. */
    private long nodesLeft;

    private AvroTree(ByteBuffer body) {
        this.in = DecoderFactory.get()
                .binaryDecoder(body.array(), body.arrayOffset() + body.position(), body.remaining(), null);
        this.nodesLeft = 10_000 + 4L * body.remaining();
    }

    static Node parse(Schema schema, ByteBuffer body) {
        AvroTree tree = new AvroTree(body);
        try {
            // Confluent's serializer writes a value that is nothing but bytes without a length.
            Node root = schema.getType() == Schema.Type.BYTES
                    ? tree.binary(schema, body.remaining())
                    : tree.read(schema, 0);
            if (!tree.in.isEnd()) {
                throw mismatch();
            }
            return root;
        } catch (IOException | AvroRuntimeException | IndexOutOfBoundsException | UnsupportedOperationException e) {
            throw mismatch();
        }
    }

    private static Undecodable mismatch() {
        return Undecodable.unreadable("The Avro data is cut off or does not fit the schema that it names. Check that"
                + " SCHEMA_REGISTRY_URL is the registry that the producer writes to.");
    }

    private Node read(Schema schema, int depth) throws IOException {
        if (depth > InputLimits.DOCUMENT_DEPTH) {
            throw InputLimits.tooDeep();
        }
        if (--nodesLeft < 0) {
            throw InputLimits.tooBig();
        }
        return switch (schema.getType()) {
            case NULL -> Node.Nothing.NULL;
            case BOOLEAN -> new Node.Flag(in.readBoolean());
            case INT, LONG -> new Node.Numeral(Long.toString(in.readLong()));
            // The shortest form that reads back the same, which Java 17's own toString does not always give.
            case FLOAT -> new Node.Numeral(NumberOutput.toString(in.readFloat(), true));
            case DOUBLE -> new Node.Numeral(NumberOutput.toString(in.readDouble(), true));
            case STRING -> new Node.Text(string());
            case ENUM -> new Node.Text(schema.getEnumSymbols().get(in.readEnum()));
            case BYTES -> binary(schema, in.readLong());
            case FIXED -> binary(schema, schema.getFixedSize());
            case UNION -> read(schema.getTypes().get(in.readIndex()), depth);
            case RECORD -> struct(schema, depth + 1);
            case ARRAY -> array(schema.getElementType(), depth + 1);
            case MAP -> map(schema.getValueType(), depth + 1);
        };
    }

    private Node struct(Schema schema, int depth) throws IOException {
        List<Node.Field> fields = new ArrayList<>(schema.getFields().size());
        for (Schema.Field field : schema.getFields()) {
            fields.add(new Node.Field(field.name(), read(field.schema(), depth)));
        }
        return BinaryDecimal.ifVariableScale(schema.getFullName(), new Node.Struct(fields, schema.getName()));
    }

    private Node array(Schema element, int depth) throws IOException {
        List<Node> items = new ArrayList<>();
        for (long left = in.readArrayStart(); left > 0; left = left > 1 ? left - 1 : in.arrayNext()) {
            items.add(read(element, depth));
        }
        return new Node.Items(items);
    }

    private Node map(Schema value, int depth) throws IOException {
        List<Node.Field> entries = new ArrayList<>();
        for (long left = in.readMapStart(); left > 0; left = left > 1 ? left - 1 : in.mapNext()) {
            entries.add(new Node.Field(string(), read(value, depth)));
        }
        return new Node.Struct(entries, null);
    }

    private Node binary(Schema schema, long length) throws IOException {
        ByteBuffer bytes = take(length);
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return BinaryDecimal.of(new Node.Bytes(bytes), Integer.toString(decimal.getScale()));
        }
        if (length == 16 && "uuid".equals(schema.getProp("logicalType"))) {
            return new Node.Text(new UUID(bytes.getLong(), bytes.getLong()).toString());
        }
        return new Node.Bytes(bytes);
    }

    private String string() throws IOException {
        String text = Utf8.decode(take(in.readLong()));
        if (text == null) {
            throw mismatch();
        }
        return text;
    }

    private ByteBuffer take(long length) throws IOException {
        if (length < 0 || length > in.inputStream().available()) {
            throw mismatch();
        }
        byte[] bytes = new byte[(int) length];
        in.readFixed(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
