package dev.payonce.registry;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;

/** How a record names its schema. Before a value, that is a version byte, and then a number or a GUID. */
public sealed interface SchemaId {
    /** Reads an id and leaves the buffer behind it; empty if the bytes start with none. */
    static Optional<SchemaId> read(ByteBuffer bytes) {
        int version = bytes.hasRemaining() ? bytes.get() : -1;
        if (version == 0 && bytes.remaining() >= Integer.BYTES) {
            int number = bytes.getInt();
            // No id is zero, so four zeros are the upper half of Apicurio's eight bytes.
            int lowerHalf = number == 0 && bytes.remaining() >= Integer.BYTES ? bytes.getInt() : 0;
            return number > 0
                    ? Optional.of(new Numbered(number))
                    : lowerHalf > 0 ? Optional.of(new Global(lowerHalf)) : Optional.empty();
        }
        if (version == 1 && bytes.remaining() >= 2 * Long.BYTES) {
            return Optional.of(new Guid(new UUID(bytes.getLong(), bytes.getLong())));
        }
        return Optional.empty();
    }

    /** Where the registry serves this schema. */
    String path();

    record Numbered(int number) implements SchemaId {
        @Override
        public String path() {
            return "/schemas/ids/" + number;
        }

        /** The five bytes that go before a value. */
        public byte[] prefix() {
            return ByteBuffer.allocate(5).put((byte) 0).putInt(number).array();
        }
    }

    /** Apicurio's global id. Its Confluent API numbers schemas by another id, the content's. */
    record Global(int number) implements SchemaId {
        @Override
        public String path() {
            return "/schemas/ids/" + number;
        }
    }

    record Guid(UUID guid) implements SchemaId {
        @Override
        public String path() {
            return "/schemas/guids/" + guid;
        }
    }
}
