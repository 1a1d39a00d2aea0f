package dev.payonce.outbox.tree;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.payonce.registry.SchemaId;
import dev.payonce.registry.SchemaLookup;
import dev.payonce.registry.SchemaRegistry;
import java.nio.ByteBuffer;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Takes off what a registry's serializer puts around a value or a key, and reads the rest by the schema that it names. */
final class Framing {
    private static final int GLUE_HEADER_BYTES = 18;

    private final SchemaRegistry registry;
    private final String confluentHeader;
    private final String globalIdHeader;
    private final String contentIdHeader;

    /** For the {@code part} of a record: "key" or "value". */
    Framing(SchemaRegistry registry, String part) {
        this.registry = registry;
        this.confluentHeader = "__" + part + "_schema_id";
        this.globalIdHeader = "apicurio." + part + ".globalId";
        this.contentIdHeader = "apicurio." + part + ".contentId";
    }

    /** Null unless a header or a prefix names a schema. A header goes first: bare Avro may start like a prefix. */
    @Nullable
    Node read(byte[] bytes, Headers headers) {
        ByteBuffer body = ByteBuffer.wrap(bytes);
        SchemaId id = idIn(headers);
        if (id == null) {
            id = SchemaId.read(body).orElse(null);
        } else if (looksLikeJsonObject(bytes)) {
            // Apicurio's serializers also put their header on plain JSON, which needs no registry.
            return null;
        }
        if (id == null) {
            refuseGlue(bytes);
            return null;
        }
        SchemaLookup lookup = registry.lookup(id);
        if (lookup instanceof SchemaLookup.Found found) {
            return AvroTree.parse(found.schema(), body);
        } else if (lookup instanceof SchemaLookup.Json) {
            return JsonTree.parse(body);
        }
        throw lookup instanceof SchemaLookup.Denied denied
                ? Undecodable.unreadable(denied.why())
                : Undecodable.awaiting(id);
    }

    @Nullable
    SchemaId idIn(Headers headers) {
        for (Header header : headers) {
            String name = header.key();
            byte[] id = header.value();
            if (id != null && name.equals(confluentHeader)) {
                return SchemaId.read(ByteBuffer.wrap(id)).orElse(null);
            } else if (id != null
                    && id.length == Long.BYTES
                    && (name.equals(globalIdHeader) || name.equals(contentIdHeader))) {
                int number = Ints.saturatedCast(Longs.fromByteArray(id));
                return name.equals(globalIdHeader) ? new SchemaId.Global(number) : new SchemaId.Numbered(number);
            }
        }
        return null;
    }

    private static boolean looksLikeJsonObject(byte[] bytes) {
        return bytes.length > 1 && bytes[0] == '{' && bytes[bytes.length - 1] == '}';
    }

    /** Its header is the byte 3, a byte for the compression, and the schema's UUID. */
    private static void refuseGlue(byte[] bytes) {
        if (bytes.length >= GLUE_HEADER_BYTES && bytes[0] == 3 && (bytes[1] == 0 || bytes[1] == 5)) {
            throw Undecodable.unreadable(
                    "The record is framed for AWS Glue Schema Registry, which is not read. Set the"
                            + " connector's converters to JsonConverter, or to AvroConverter with a Confluent or Apicurio registry.");
        }
    }
}
