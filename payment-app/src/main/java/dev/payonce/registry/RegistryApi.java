package dev.payonce.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The registry's REST calls. Each blocks, and throws unless the registry itself gave a definite answer. */
final class RegistryApi {
    private static final int TIMEOUT_MILLIS = 5_000;
    private static final int MAX_ANSWER_BYTES = 8 << 20;
    private static final int SCHEMA_NOT_FOUND = 40403;
    private static final Pattern APICURIO = Pattern.compile("(.*/apis)/ccompat/v\\d+/*");

    private final ObjectMapper json = new ObjectMapper();
    private final RegistrySettings settings;
    private final Optional<SSLSocketFactory> privateCa;

    RegistryApi(RegistrySettings settings) {
        this.settings = settings;
        this.privateCa = PrivateCa.socketFactory(settings.caFile());
    }

    SchemaLookup fetch(SchemaId id) throws IOException {
        Matcher apicurio = APICURIO.matcher(settings.url());
        if (id instanceof SchemaId.Global global && apicurio.matches()) {
            return fetchFromApicurio(apicurio.group(1), global);
        }
        Answer answer = call(id.path(), null);
        if (answer.status() == 404 && answer.body().path("error_code").asInt() == SCHEMA_NOT_FOUND) {
            return notFound(id.path());
        }
        JsonNode registered = answer.with("schema");
        String format = registered.path("schemaType").asText("AVRO");
        if (!format.equals("AVRO")) {
            return format.equals("JSON")
                    ? new SchemaLookup.Json()
                    : neitherAvroNorJson(id.path(), format.equals("PROTOBUF"));
        }
        List<String> texts = new ArrayList<>();
        collectReferences(registered, new HashSet<>(), texts);
        return avro(id.path(), texts, registered.path("schema").asText());
    }

    /** Through Apicurio's own API, since under the same number its Confluent API would give another schema. */
    private SchemaLookup fetchFromApicurio(String apis, SchemaId.Global id) throws IOException {
        String path = "/registry/v2/ids/globalIds/" + id.number();
        Answer answer = call(apis, path + "?dereference=true", null);
        JsonNode schema = answer.body();
        if (answer.status() == 404 && schema.path("error_code").asInt() == 404) {
            return notFound(path);
        } else if (answer.status() != 200) {
            throw answer.failure();
        } else if (schema.isMissingNode()) {
            return neitherAvroNorJson(path, false);
        }
        return schema.has("$schema") || schema.has("properties")
                ? new SchemaLookup.Json()
                : avro(path, List.of(), schema.toString());
    }

    private static SchemaLookup avro(String path, List<String> referenced, String text) {
        try {
            // Connect names records after tables and topics, which Avro's own rules for names may not allow.
            Schema.Parser parser = new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
            referenced.forEach(parser::parse);
            return new SchemaLookup.Found(parser.parse(text));
        } catch (RuntimeException e) {
            return new SchemaLookup.Denied("The schema at " + path
                    + " is not valid Avro. Have the producer register a valid one and send the event again.");
        }
    }

    private static SchemaLookup notFound(String path) {
        return new SchemaLookup.Denied("The registry holds no schema at " + path
                + ". Point SCHEMA_REGISTRY_URL at the registry that the producer writes to.");
    }

    private static SchemaLookup neitherAvroNorJson(String path, boolean protobuf) {
        return new SchemaLookup.Denied(
                "The schema at " + path + (protobuf ? " is Protobuf" : " is Protobuf or another format")
                        + ", which is not read."
                        + " Set the connector's value.converter to JsonConverter or AvroConverter, or have the producer write one of those.");
    }

    SchemaId.Numbered register(String subject, Schema schema) throws IOException {
        byte[] request = json.writeValueAsBytes(Map.of("schema", schema.toString()));
        return new SchemaId.Numbered(
                call(versionsOf(subject), request).with("id").path("id").asInt());
    }

    /** Depth first, so that each schema comes after those that it names. */
    private void collectReferences(JsonNode registered, Set<String> seen, List<String> texts) throws IOException {
        for (JsonNode reference : registered.path("references")) {
            String path = versionsOf(reference.path("subject").asText()) + "/"
                    + reference.path("version").asInt();
            if (seen.add(path)) {
                JsonNode referenced = call(path + "?deleted=true", null).with("schema");
                collectReferences(referenced, seen, texts);
                texts.add(referenced.path("schema").asText());
            }
        }
    }

    private static String versionsOf(String subject) {
        return "/subjects/" + URLEncoder.encode(subject, UTF_8).replace("+", "%20") + "/versions";
    }

    private Answer call(String path, byte @Nullable [] post) throws IOException {
        return call(settings.url().replaceFirst("/+$", ""), path, post);
    }

    private Answer call(String base, String path, byte @Nullable [] post) throws IOException {
        HttpURLConnection http = open(URI.create(base + path));
        if (post != null) {
            http.setRequestProperty("Content-Type", "application/vnd.schemaregistry.v1+json");
            http.setDoOutput(true);
            try (OutputStream request = http.getOutputStream()) {
                request.write(post);
            }
        }
        int status = http.getResponseCode();
        try (InputStream body = status < 400 ? http.getInputStream() : http.getErrorStream()) {
            return new Answer(
                    path, status, json.readTree(body == null ? new byte[0] : body.readNBytes(MAX_ANSWER_BYTES)));
        } catch (JsonProcessingException e) {
            return new Answer(path, status, MissingNode.getInstance());
        }
    }

    private HttpURLConnection open(URI address) throws IOException {
        HttpURLConnection http = (HttpURLConnection) address.toURL().openConnection();
        http.setConnectTimeout(TIMEOUT_MILLIS);
        http.setReadTimeout(TIMEOUT_MILLIS);
        http.setInstanceFollowRedirects(false);
        http.setRequestProperty("Accept", "application/vnd.schemaregistry.v1+json, application/json, */*;q=0.1");
        if (!settings.username().isEmpty()) {
            byte[] login = (settings.username() + ":" + settings.password()).getBytes(UTF_8);
            http.setRequestProperty(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
        }
        if (http instanceof HttpsURLConnection https) {
            privateCa.ifPresent(https::setSSLSocketFactory);
        }
        return http;
    }

    private record Answer(String path, int status, JsonNode body) {
        JsonNode with(String field) throws IOException {
            if (status == 200 && body.hasNonNull(field)) {
                return body;
            }
            throw failure();
        }

        IOException failure() {
            String hint = switch (status) {
                case 401, 403 -> "; check SCHEMA_REGISTRY_USERNAME and SCHEMA_REGISTRY_PASSWORD";
                case 409 -> "; the subject already holds an incompatible schema";
                case 200, 404 -> ", but not as a schema registry would; check SCHEMA_REGISTRY_URL";
                default -> "";
            };
            return new IOException(path + " answered " + status + hint);
        }
    }
}
