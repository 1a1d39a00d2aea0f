package dev.payonce.outbox;

import dev.payonce.outbox.tree.LooseName;
import dev.payonce.outbox.tree.Node;
import dev.payonce.outbox.tree.PayloadParser;
import dev.payonce.outbox.tree.Undecodable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** An object that carries an event's own fields one level down: a CloudEvent in {@code data}, or a shop's envelope. */
final class Wrapping {
    private static final LooseName SPEC_VERSION = new LooseName("specversion");
    private static final LooseName DATA = new LooseName("data");
    private static final LooseName DATA_BASE64 = new LooseName("data_base64");
    private static final LooseName PAYLOAD = new LooseName("payload");

    private Wrapping() {}

    static boolean isCloudEvent(Node node) {
        return node.has(SPEC_VERSION);
    }

    /** The same object, with what it carries parsed if that came as JSON in text, in base64 or in Connect's wrapper. */
    static Node opened(Node wrapper) {
        LooseName carrier = carrierIn(wrapper);
        Node carried = wrapper.get(carrier);
        if (!carried.exists() && carrier.equals(DATA)) {
            carried = bytesOf(wrapper.get(DATA_BASE64));
        }
        if (!carried.exists() || !(wrapper instanceof Node.Struct struct)) {
            return wrapper;
        }
        List<Node.Field> fields = new ArrayList<>(struct.fields());
        fields.removeIf(field -> carrier.matches(field.name()));
        fields.add(new Node.Field(carrier.toString(), openedIfJson(carried)));
        return new Node.Struct(fields, struct.recordName());
    }

    /** What an {@link #opened} wrapper carries; absent for any other object. */
    static Node contentOf(Node wrapper) {
        return wrapper.get(carrierIn(wrapper));
    }

    /** Bytes as they are, or from the base64 in which JSON has them. */
    static Node bytesOf(Node node) {
        try {
            return node instanceof Node.Text base64
                    ? new Node.Bytes(ByteBuffer.wrap(Base64.getDecoder().decode(base64.text())))
                    : node;
        } catch (IllegalArgumentException noBase64) {
            return node;
        }
    }

    /** What an event of another type carries may be in any format, so it is no fault until a fact is missed. */
    static Node openedIfJson(Node carried) {
        try {
            return PayloadParser.open(carried);
        } catch (Undecodable noJson) {
            return carried;
        }
    }

    private static LooseName carrierIn(Node wrapper) {
        return isCloudEvent(wrapper) ? DATA : PAYLOAD;
    }
}
