package dev.payonce.outbox.tree;

import dev.payonce.registry.SchemaRegistry;
import java.nio.ByteBuffer;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** The bytes of a value, a key or a header to a tree, with whatever a converter wrapped it in removed. */
public final class PayloadParser {
    private static final int MAX_LAYERS = 8;
    private static final int UUID_BYTES = 16;

    private final Framing values;
    private final Framing keys;
    private final KnownWrappers wrappers = new KnownWrappers();

    public PayloadParser(SchemaRegistry registry) {
        this.values = new Framing(registry, "value");
        this.keys = new Framing(registry, "key");
    }

    public Node value(byte @Nullable [] value, Headers headers) {
        if (value == null || value.length == 0) {
            return Node.Nothing.NULL;
        }
        Node tree = values.read(value, headers);
        tree = tree != null ? tree : wrappers.unwrap(value);
        return open(tree != null ? tree : JsonTree.parse(ByteBuffer.wrap(value)));
    }

    public Node key(byte @Nullable [] key, Headers headers) {
        if (key == null || key.length == 0) {
            return Node.Nothing.NULL;
        }
        // One binary UUID in 256 starts with a zero, as framed Avro does. No registry's ids reach the second byte.
        if (key.length == UUID_BYTES && (key[0] != 0 || key[1] != 0) && keys.idIn(headers) == null) {
            return scalar(key);
        }
        Node framed = keys.read(key, headers);
        if (framed != null) {
            return framed;
        }
        // A number from Kafka's LongSerializer would otherwise pass for text.
        return key[0] == 0 ? Node.Nothing.NULL : scalar(key);
    }

    /** Parses JSON that travels as text or bytes, however many times it was encoded. */
    public static Node open(Node sealed) {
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
    public static boolean looksLikeJson(String text) {
        return text.startsWith("\"") || text.startsWith("{") || text.equals("null");
    }

    static Node scalar(byte[] bytes) {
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
}
