package dev.payonce.sandbox.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.promises.DeadLetter;
import dev.payonce.promises.Heard;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Reads an outcome, as JSON or as Avro, with none of the service's own code. */
public record OutcomeDecoder(IntFunction<Schema> schemas) {

    private static final int PREFIX_BYTES = 5;

    /** Fails if the key or the {@code id} header disagrees with the value. */
    public Heard decode(ConsumerRecord<String, byte[]> record) {
        byte[] value = record.value();
        Function<String, @Nullable Object> field =
                value[0] == 0 ? avro(value)::get : new JsonObject(Buffer.buffer(value))::getValue;
        Heard heard = outcome(header(record, "eventType"), field);
        if (!heard.orderId().equals(record.key()) || !heard.eventId().equals(header(record, "id"))) {
            throw new IllegalStateException("The key or the id header disagrees with " + heard);
        }
        return heard;
    }

    public static Heard outcome(String eventType, Function<String, @Nullable Object> field) {
        return new Heard(
                Heard.Type.of(eventType),
                String.valueOf(field.apply("event_id")),
                String.valueOf(field.apply("caused_by")),
                String.valueOf(field.apply("order_id")),
                field.apply("amount_minor") instanceof Number amount ? amount.longValue() : null,
                Objects.toString(field.apply("currency"), null),
                Objects.toString(field.apply("charge_id"), null),
                Objects.toString(field.apply("reason"), null));
    }

    /** It names the order by its key and the event by its {@code id} header, as the outbox router does. */
    public static DeadLetter deadLetter(ConsumerRecord<String, byte[]> record) {
        String eventId = record.headers().lastHeader("id") == null ? null : header(record, "id");
        return new DeadLetter(String.valueOf(record.key()), eventId, header(record, "dlq.reason"));
    }

    public static String header(ConsumerRecord<?, ?> record, String name) {
        Header header =
                Objects.requireNonNull(record.headers().lastHeader(name), () -> "The record has no header " + name);
        return new String(header.value(), UTF_8);
    }

    private GenericRecord avro(byte[] value) {
        var reader = new GenericDatumReader<GenericRecord>(
                schemas.apply(ByteBuffer.wrap(value).getInt(1)));
        try {
            return reader.read(
                    null, DecoderFactory.get().binaryDecoder(value, PREFIX_BYTES, value.length - PREFIX_BYTES, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
