package dev.payonce.sandbox.bank;

import dev.payonce.promises.Booked.Kind;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.util.Iterator;
import java.util.stream.Stream;

/** The payment API, and beside it the controls, which need no token and meet no fault. */
record Routes(PaymentApi api, Books books) {

    private static final int CHUNK_CHARS = 64 * 1024;

    void handle(HttpServerRequest request, Buffer body) {
        HttpServerResponse response = request.response();
        switch (request.path()) {
            case "/v1/charges" -> api.handle(Kind.CHARGE, request, body);
            case "/v1/refunds" -> api.handle(Kind.REFUND, request, body);
            case "/behaviour" -> behaviour(request, body);
            case "/calls" -> json(response, api.calls());
            case "/books" -> {
                long now = System.currentTimeMillis();
                stream(
                        response,
                        "application/x-ndjson",
                        books.all().stream().map(entry -> Json.encode(entry.bookedAt(now)) + "\n"));
            }
            case "/statement.csv" ->
                stream(response, "text/csv; charset=utf-8", Statement.lines(books.all(), System.currentTimeMillis()));
            default -> {
                if (request.path().startsWith(PaymentApi.ONE_CHARGE)
                        && request.method().equals(HttpMethod.GET)) {
                    api.handle(Kind.CHARGE, request, body);
                } else {
                    json(response.setStatusCode(404), JsonObject.of("error", "no_such_path"));
                }
            }
        }
    }

    /** PATCH changes the knobs that it names; PUT also returns all others to normal. */
    private void behaviour(HttpServerRequest request, Buffer body) {
        try {
            if (!request.method().equals(HttpMethod.GET)) {
                Behaviour base = request.method().equals(HttpMethod.PUT) ? Behaviour.NORMAL : api.behaviour();
                api.behave(base.with(new JsonObject(body)));
            }
            json(request.response(), api.behaviour().toJson());
        } catch (IllegalArgumentException | DecodeException e) {
            json(request.response().setStatusCode(400), JsonObject.of("error", e.getMessage()));
        }
    }

    private static void json(HttpServerResponse response, Object value) {
        response.putHeader(HttpHeaders.CONTENT_TYPE, "application/json").end(Json.encode(value) + "\n");
    }

    private static void stream(HttpServerResponse response, String type, Stream<String> lines) {
        pump(response.setChunked(true).putHeader(HttpHeaders.CONTENT_TYPE, type), lines.iterator());
    }

    private static void pump(HttpServerResponse response, Iterator<String> lines) {
        while (lines.hasNext()) {
            if (response.writeQueueFull()) {
                response.drainHandler(drained -> pump(response.drainHandler(null), lines));
                return;
            }
            var chunk = new StringBuilder();
            while (lines.hasNext() && chunk.length() < CHUNK_CHARS) {
                chunk.append(lines.next());
            }
            response.write(chunk.toString());
        }
        response.end();
    }
}
