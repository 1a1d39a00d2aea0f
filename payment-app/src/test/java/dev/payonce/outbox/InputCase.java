package dev.payonce.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.payonce.registry.FakeRegistry;
import dev.payonce.registry.SchemaId;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** Records as they arrive on the orders topic, with the model-labelled result. See {@code cases/README.md}. */
public record InputCase(JsonNode json) {
    private static final Map<String, String> CURES = Map.of(
            "message-id-as-order-id",
            "key",
            "order-id-field-falls-through",
            "/order/id,key",
            "order-id-wrapped",
            "/OrderId");

    public static List<InputCase> all() throws IOException {
        return in("captured", "written", "shops");
    }

    public static List<InputCase> in(String... files) throws IOException {
        List<InputCase> cases = new ArrayList<>();
        for (String file : files) {
            try (InputStream lines = InputCase.class.getResourceAsStream("/cases/" + file + ".jsonl")) {
                new ObjectMapper()
                        .readerFor(JsonNode.class)
                        .<JsonNode>readValues(lines)
                        .forEachRemaining(line -> cases.add(new InputCase(line)));
            }
        }
        return cases;
    }

    public InputSettings settings() {
        return Decoding.settings(variables());
    }

    /** The case as it stands, or with the setting that its dead letter asks for. */
    public InputSettings curedSettings() {
        Map<String, String> variables = variables();
        if (isRefused()) {
            variables.put("ORDER_ID_FIELD", CURES.get(toString()));
        }
        return Decoding.settings(variables);
    }

    /** Whether this is one of the cases that may be refused, and is. */
    public boolean isRefused() {
        return json.path("or_refused").asBoolean() && CURES.containsKey(toString());
    }

    private Map<String, String> variables() {
        Map<String, String> variables = new HashMap<>();
        json.get("settings").forEachEntry((name, value) -> variables.put(name, value.asText()));
        return variables;
    }

    public void registerSchemas(FakeRegistry registry) {
        for (JsonNode held : json.path("schemas")) {
            String schema = held.get("schema").asText();
            registry.hold(
                    new SchemaId.Numbered(held.get("id").asInt()),
                    schema,
                    held.path("schemaType").asText("AVRO"));
            if (held.has("guid")) {
                registry.hold(new SchemaId.Guid(UUID.fromString(held.get("guid").asText())), schema);
            }
        }
    }

    public List<ProducerRecord<byte[], byte[]>> records() {
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        for (JsonNode sent : json.get("records")) {
            Headers headers = new RecordHeaders();
            for (JsonNode header : sent.path("headers")) {
                headers.add(
                        header.get(0).asText(),
                        bytes(header.get(1), header.get(1).path("b64")));
            }
            byte[] key = bytes(sent.path("key"), sent.path("key_b64"));
            records.add(new ProducerRecord<>(
                    "orders", null, key, bytes(sent.path("value"), sent.path("value_b64")), headers));
        }
        return records;
    }

    public JsonNode expected(String what) {
        return json.get("expect").path(what);
    }

    @Override
    public String toString() {
        return json.get("name").asText();
    }

    private static byte[] bytes(JsonNode text, JsonNode base64) {
        if (base64.isTextual()) {
            return Base64.getDecoder().decode(base64.asText());
        }
        return text.isTextual() ? text.asText().getBytes(UTF_8) : null;
    }
}
