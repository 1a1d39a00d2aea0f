package dev.payonce.outbox.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A value as a tree, the same for JSON and for Avro. */
public sealed interface Node {
    /** The field of that name, in any spelling. */
    default Node get(LooseName name) {
        return Nothing.ABSENT;
    }

    /** Whether there is such a field, even a null one. */
    default boolean has(LooseName name) {
        return get(name) != Nothing.ABSENT;
    }

    default boolean exists() {
        return !(this instanceof Nothing);
    }

    /** A scalar as it was written; otherwise null. */
    default @Nullable String text() {
        return null;
    }

    /** What a typed id or MongoDB's extended JSON wraps, such as {"value": 7} or {"$oid": "65f1"}; else this node. */
    default Node untyped() {
        return this;
    }

    default int depth() {
        return 0;
    }

    enum Nothing implements Node {
        ABSENT,
        NULL
    }

    record Text(@Override String text) implements Node {}

    /** Stays text until it is needed, so that it is exact and an absurd one elsewhere in a payload costs nothing. */
    record Numeral(@Override String text) implements Node {}

    record Flag(boolean value) implements Node {}

    record Bytes(ByteBuffer content) implements Node {
        /** As Connect's JSON converter spells bytes, so that a binary id is the same in every format. */
        @Override
        public String text() {
            return UTF_8.decode(Base64.getEncoder().encode(content.duplicate())).toString();
        }
    }

    record Items(List<Node> items) implements Node {
        @Override
        public int depth() {
            int deepest = 0;
            for (Node item : items) {
                deepest = Math.max(deepest, item.depth());
            }
            return deepest + 1;
        }
    }

    record Field(String name, Node value, long nameBit) {
        public Field(String name, Node value) {
            this(name, value, LooseName.bitOf(name));
        }
    }

    /** An object, or an Avro record with its name. */
    record Struct(List<Field> fields, @Nullable String recordName, long nameBits) implements Node {
        private static final Pattern WRAPPER =
                Pattern.compile("(?i)_?value|id|[ug]uid|string|long|int|\\$(oid|uuid|number\\w+)");

        public Struct(List<Field> fields, @Nullable String recordName) {
            this(fields, recordName, bitsOf(fields));
        }

        private static long bitsOf(List<Field> fields) {
            long bits = 0;
            for (int i = 0; i < fields.size(); i++) {
                bits |= fields.get(i).nameBit();
            }
            return bits;
        }

        @Override
        public Node untyped() {
            return fields.size() == 1 && WRAPPER.matcher(fields.get(0).name()).matches()
                    ? fields.get(0).value().untyped()
                    : this;
        }

        @Override
        public Node get(LooseName name) {
            if (!name.mayBeAmong(nameBits)) {
                return Nothing.ABSENT;
            }
            Node found = Nothing.ABSENT;
            for (int i = 0; i < fields.size(); i++) {
                Field field = fields.get(i);
                if (name.mayBeAmong(field.nameBit()) && name.matches(field.name())) {
                    found = found.exists() ? agreed(name, found, field.value()) : field.value();
                }
            }
            return found;
        }

        @Override
        public int depth() {
            int deepest = 0;
            for (Field field : fields) {
                deepest = Math.max(deepest, field.value().depth());
            }
            return deepest + 1;
        }

        private static Node agreed(LooseName name, Node first, Node second) {
            String text = first.text();
            if (!second.exists() || first.equals(second) || (text != null && text.equals(second.text()))) {
                return first;
            }
            throw Undecodable.unreadable("The field '" + name + "' appears in two spellings with different values."
                    + " Have the producer write it once.");
        }
    }
}
