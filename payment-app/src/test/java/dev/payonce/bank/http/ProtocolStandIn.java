package dev.payonce.bank.http;

import dev.payonce.bank.StandIn;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Speaks PayOnce's own bank protocol. */
final class ProtocolStandIn extends StandIn {
    private static final String ONE_CHARGE = "/v1/charges/";

    private final List<JsonObject> books = new ArrayList<>();

    ProtocolStandIn() {
        super(new HttpServerOptions());
    }

    ProtocolStandIn(HttpServerOptions options) {
        super(options);
    }

    @Override
    protected Response execute(Call call) {
        if (call.path().startsWith(ONE_CHARGE)) {
            return books.stream()
                    .filter(entry -> call.path().equals(ONE_CHARGE + entry.getString("id")))
                    .map(entry -> new Response(200, entry))
                    .findFirst()
                    .orElse(new Response(404, JsonObject.of("error", "not_found")));
        } else if (!call.posts()) {
            return new Response(
                    200,
                    JsonObject.of(
                            "data",
                            new JsonArray(under(call.query().get("reference")).toList())));
        }
        JsonObject entry = new JsonObject(call.body()).put("id", "id_" + books.size());
        if (entry.getLong("amount") < 50) {
            return new Response(400, JsonObject.of("error", "amount_too_small"));
        }
        books.add(entry);
        return switch (entry.getString("payment_method", "")) {
            case "pm_declined" ->
                new Response(402, entry.put("status", "declined").put("reason", "generic_decline"));
            case "pm_slow" -> new Response(202, entry.put("status", "pending"));
            default -> new Response(200, entry.put("status", "succeeded"));
        };
    }

    @Override
    protected Response keyConflict() {
        return new Response(422, "");
    }

    @Override
    public boolean movesMoney(Call call) {
        return call.posts();
    }

    @Override
    public synchronized long succeeded(String reference) {
        return under(reference)
                .filter(entry -> entry.getString("status").equals("succeeded"))
                .count();
    }

    @Override
    public synchronized void settle(boolean succeeds) {
        books.stream()
                .filter(entry -> entry.getString("status").equals("pending"))
                .forEach(entry -> entry.put("status", succeeds ? "succeeded" : "declined"));
    }

    private Stream<JsonObject> under(String reference) {
        return books.stream().filter(entry -> entry.getString("reference").equals(reference));
    }
}
