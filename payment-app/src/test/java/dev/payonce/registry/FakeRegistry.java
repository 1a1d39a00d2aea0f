package dev.payonce.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A schema registry on a free loopback port, which can be told to fail. */
public final class FakeRegistry implements AutoCloseable {
    private record Answer(int status, String body) {}

    private final ObjectMapper json = new ObjectMapper();
    private final Map<String, String> bodies = new ConcurrentHashMap<>();
    private final AtomicInteger lastId = new AtomicInteger(1_000);
    private final HttpServer server;
    private volatile Answer failure;

    public final List<String> requests = new CopyOnWriteArrayList<>();
    public volatile String authorization;

    public FakeRegistry() {
        this(plainServer());
    }

    FakeRegistry(HttpServer server) {
        this.server = server;
        server.createContext("/", this::handle);
        server.start();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public SchemaRegistry client() {
        return new SchemaRegistry(RegistrySettings.of("http://127.0.0.1:" + port()));
    }

    public SchemaId.Numbered hold(String schema) {
        SchemaId.Numbered id = new SchemaId.Numbered(lastId.incrementAndGet());
        hold(id, schema);
        return id;
    }

    public void hold(SchemaId id, String schema) {
        hold(id, schema, "AVRO");
    }

    /** Like Confluent's, it names the format only if that is not Avro. */
    public void hold(SchemaId id, String schema, String format) {
        ObjectNode body = json.createObjectNode().put("schema", schema);
        serve(id.path(), (format.equals("AVRO") ? body : body.put("schemaType", format)).toString());
    }

    public void serve(String path, String body) {
        bodies.put(path, body);
    }

    public void fail(int status, String body) {
        failure = new Answer(status, body);
    }

    public void recover() {
        failure = null;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        requests.add(exchange.getRequestURI().getPath());
        authorization = exchange.getRequestHeaders().getFirst("Authorization");
        Answer failing = failure;
        Answer answer = failing != null ? failing : answer(exchange);
        byte[] body = answer.body().getBytes(UTF_8);
        exchange.sendResponseHeaders(answer.status(), body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    private Answer answer(HttpExchange exchange) throws IOException {
        if (exchange.getRequestMethod().equals("POST")) {
            String schema =
                    json.readTree(exchange.getRequestBody()).get("schema").asText();
            return new Answer(200, "{\"id\":" + hold(schema).number() + "}");
        }
        String body = bodies.get(exchange.getRequestURI().getPath());
        return body != null ? new Answer(200, body) : new Answer(404, "{\"error_code\":40403}");
    }

    private static HttpServer plainServer() {
        try {
            return HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
