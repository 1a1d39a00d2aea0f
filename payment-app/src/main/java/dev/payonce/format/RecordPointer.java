package dev.payonce.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.registry.SchemaId;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Names a record that is to be read again, so that its payload stays where it is. It travels on the {@code references}
 * topic and waits in the {@code parked-records} store, in both as the same key and value.
 *
 * @param timestamp of the record, to tell it from another at its offset in a topic that was made anew
 * @param source where the order event was first read, which for a dead letter is elsewhere
 * @param awaited the schema without which reading it again is pointless
 */
public record RecordPointer(
        TopicPartition partition,
        long offset,
        long timestamp,
        Envelope.Source source,
        @Nullable SchemaId awaited) {
    private static final int VERSION = 1;
    private static final int NO_SCHEMA = 0;
    private static final int NUMBERED = 1;
    private static final int GUID = 2;
    private static final int GLOBAL = 3;

    /** To the record at {@code source} itself. */
    public static RecordPointer to(String ordersTopic, Envelope.Source source) {
        return new RecordPointer(
                new TopicPartition(ordersTopic, source.partition()), source.offset(), source.timestamp(), source, null);
    }

    public RecordPointer awaiting(SchemaId schema) {
        return new RecordPointer(partition, offset, timestamp, source, schema);
    }

    /** Sorts the records of a partition by offset. */
    public byte[] key() {
        return keyAt(offset);
    }

    public byte[] keyAt(long otherOffset) {
        byte[] topic = (partition.topic() + "/").getBytes(UTF_8);
        return ByteBuffer.allocate(topic.length + Integer.BYTES + Long.BYTES)
                .put(topic)
                .putInt(partition.partition())
                .putLong(otherOffset)
                .array();
    }

    public byte[] toBytes() {
        Writer out = new Writer(VERSION).text(partition.topic()).number(partition.partition());
        source.write(out.number(offset).number(timestamp));
        if (awaited instanceof SchemaId.Numbered id) {
            out.number(NUMBERED).number(id.number());
        } else if (awaited instanceof SchemaId.Global id) {
            out.number(GLOBAL).number(id.number());
        } else if (awaited instanceof SchemaId.Guid id) {
            out.number(GUID)
                    .number(id.guid().getMostSignificantBits())
                    .number(id.guid().getLeastSignificantBits());
        } else {
            out.number(NO_SCHEMA);
        }
        return out.toBytes();
    }

    public static RecordPointer read(byte[] bytes) {
        Reader in = new Reader(bytes, "reference", VERSION);
        return new RecordPointer(
                new TopicPartition(in.text(), in.count()),
                in.number(),
                in.number(),
                Envelope.Source.read(in),
                readSchema(in));
    }

    private static @Nullable SchemaId readSchema(Reader in) {
        return switch (in.count()) {
            case NUMBERED -> new SchemaId.Numbered(in.count());
            case GLOBAL -> new SchemaId.Global(in.count());
            case GUID -> new SchemaId.Guid(new UUID(in.number(), in.number()));
            default -> null;
        };
    }
}
