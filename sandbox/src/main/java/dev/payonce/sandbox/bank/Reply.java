package dev.payonce.sandbox.bank;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** What the bank means to say; a fault may still keep it from the caller. */
record Reply(int status, Buffer body, boolean replayed) {

    private static final JsonFactory JSON = new JsonFactory();

    static Reply error(int status, String error) {
        return new Reply(status, JsonObject.of("error", error).toBuffer(), false);
    }

    /** The first answer, and so every replay of it: a pending charge is replayed as pending for ever. */
    static Reply first(Entry entry, Instruction instruction) {
        Body body = json -> entry.write(json, instruction, entry.createdAt);
        return switch (entry.statusAt(entry.createdAt)) {
            case SUCCEEDED -> of(200, body);
            case PENDING -> of(202, body);
            case DECLINED -> of(402, body);
            case REFUSED -> error(400, "not_allowed");
        };
    }

    static Reply listing(List<Entry> entries, long now) {
        return of(200, json -> {
            json.writeStartObject();
            json.writeArrayFieldStart("data");
            for (Entry entry : entries) {
                entry.write(json, entry.instruction(), now);
            }
            json.writeEndArray();
            json.writeEndObject();
        });
    }

    static Reply showing(Entry entry, long now) {
        return of(200, json -> entry.write(json, entry.instruction(), now));
    }

    Reply asReplay() {
        return new Reply(status, body, true);
    }

    private static Reply of(int status, Body body) {
        var bytes = new ByteArrayOutputStream(160);
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            body.write(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Reply(status, Buffer.buffer(bytes.toByteArray()), false);
    }

    private interface Body {
        void write(JsonGenerator json) throws IOException;
    }
}
