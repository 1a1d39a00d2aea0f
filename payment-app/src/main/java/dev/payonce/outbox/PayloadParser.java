package dev.payonce.outbox;

import dev.payonce.registry.SchemaId;
import dev.payonce.registry.SchemaLookup;
import dev.payonce.registry.SchemaRegistry;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** The first step: the bytes of a value, a key or a header to a tree, with whatever a converter wrapped it in removed. */
final class PayloadParser {
    private static final int MAX_LAYERS = 8;
    private static final String VALUE_SCHEMA_ID = "__value_schema_id";
    private static final String KEY_SCHEMA_ID = "__key_schema_id";

    private final SchemaRegistry registry;
    private final KnownWrappers wrappers = new KnownWrappers();

    PayloadParser(SchemaRegistry registry) {
        this.registry = registry;
    }

    Node value(byte @Nullable [] value, Headers headers) {
        if (value == null || value.length == 0) {
            return Node.Nothing.NULL;
        }
        Node tree = avro(value, headers.lastHeader(VALUE_SCHEMA_ID));
        tree = tree != null ? tree : wrappers.unwrap(value);
        return open(tree != null ? tree : JsonTree.parse(ByteBuffer.wrap(value)));
    }

    Node key(byte @Nullable [] key, Headers headers) {
        if (key == null) {
            return Node.Nothing.NULL;
        }
        Node avro = avro(key, headers.lastHeader(KEY_SCHEMA_ID));
        if (avro != null) {
            return avro;
        }
        // A number from Kafka's LongSerializer would otherwise pass for text.
        return key.length > 0 && key[0] == 0 ? Node.Nothing.NULL : scalar(key);
    }

    /** The last header of that name, as Kafka has it. */
    static Node header(Headers headers, LooseName name) {
        byte[] last = null;
        for (Header header : headers) {
            if (name.matches(header.key())) {
                last = header.value();
            }
        }
        return last == null ? Node.Nothing.ABSENT : scalar(last);
    }

    /** Parses JSON that travels as text or bytes, however many times it was encoded. */
    static Node open(Node sealed) {
        Node node = ConnectWrapper.unwrap(sealed);
        for (int layer = 0; layer < MAX_LAYERS; layer++) {
            if (node instanceof Node.Text text) {
                node = ConnectWrapper.unwrap(JsonTree.parse(text.text()));
            } else if (node instanceof Node.Bytes bytes) {
                node = ConnectWrapper.unwrap(JsonTree.parse(bytes.content()));
            } else {
                break;
            }
        }
        return node;
    }

    /** Whether a key or header with this text would be read as JSON rather than as it stands. */
    static boolean looksLikeJson(String text) {
        return text.startsWith("\"") || text.startsWith("{") || text.equals("null");
    }

    private static Node scalar(byte[] bytes) {
        String text = Utf8.decode(ByteBuffer.wrap(bytes));
        if (text == null) {
            return new Node.Bytes(ByteBuffer.wrap(bytes));
        }
        try {
            return looksLikeJson(text) ? ConnectWrapper.unwrap(JsonTree.parse(text)) : new Node.Text(text);
        } catch (Undecodable notJsonAfterAll) {
            return new Node.Text(text);
        }
    }

    /** Null unless a header or a prefix names a schema. The header goes first: bare Avro may start like a prefix. */
    private @Nullable Node avro(byte[] bytes, @Nullable Header idHeader) {
        ByteBuffer body = ByteBuffer.wrap(bytes);
        Optional<SchemaId> id =
                SchemaId.read(idHeader == null || idHeader.value() == null ? body : ByteBuffer.wrap(idHeader.value()));
        if (id.isEmpty()) {
            return null;
        }
        SchemaLookup lookup = registry.lookup(id.get());
        if (lookup instanceof SchemaLookup.Found found) {
            return AvroTree.parse(found.schema(), body);
        }
        throw lookup instanceof SchemaLookup.Denied denied
                ? Undecodable.unreadable(denied.why())
                : new Undecodable(new Decoded.AwaitingSchema(id.get()));
    }
}
