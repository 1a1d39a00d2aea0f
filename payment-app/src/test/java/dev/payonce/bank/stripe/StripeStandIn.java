package dev.payonce.bank.stripe;

import com.google.common.collect.Lists;
import dev.payonce.bank.StandIn;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PaymentIntents and refunds as Stripe's documentation describes them. A payment method's id says how it behaves. */
final class StripeStandIn extends StandIn {
    static final String KEY = "sk_test_standin";

    private static final Pattern INTENT = Pattern.compile("/v1/payment_intents/pi_(\\d+)(/confirm|/cancel|)");
    private static final Set<String> CANCELLABLE =
            Set.of("requires_payment_method", "requires_confirmation", "requires_action", "requires_capture");

    /** A creation takes these only with {@code confirm=true}: https://docs.stripe.com/api/payment_intents/create */
    private static final List<String> ONLY_TO_CONFIRM =
            List.of("error_on_requires_action", "off_session", "return_url");

    private final List<JsonObject> objects = new ArrayList<>();

    /** Whether the Dashboard has the kind of {@code pm_unactivated} turned on. */
    volatile boolean activated;

    StripeStandIn() {
        super(new HttpServerOptions());
    }

    @Override
    protected Response execute(Call call) {
        String authorization = call.headers().get("Authorization");
        if (!authorization.equals("Bearer " + KEY)) {
            return new Response(
                    401, error("invalid_request_error", null, null, "Invalid API Key provided: " + authorization));
        }
        MultiMap form = MultiMap.caseInsensitiveMultiMap();
        new QueryStringDecoder(call.body(), false)
                .parameters()
                .forEach((name, values) -> form.add(name, values.get(0)));
        Matcher path = INTENT.matcher(call.path());
        if (path.matches()) {
            int number = Integer.parseInt(path.group(1));
            if (number >= objects.size()) {
                return new Response(
                        404, error("invalid_request_error", "resource_missing", "intent", "No such intent"));
            }
            JsonObject intent = objects.get(number);
            intent.put(
                    "amount_received", intent.getString("status").equals("succeeded") ? intent.getLong("amount") : 0);
            return switch (path.group(2)) {
                case "/confirm" -> confirm(intent, form);
                case "/cancel" -> cancel(intent, form.get("cancellation_reason"));
                default -> new Response(200, intent);
            };
        }
        return switch (call.path()) {
            case "/v1/payment_intents" ->
                call.posts() ? create(form) : list("payment_intent", "customer", call.query());
            case "/v1/account" -> new Response(200, JsonObject.of("object", "account", "id", "acct_1"));
            case "/v1/refunds" -> call.posts() ? refund(form) : list("refund", "payment_intent", call.query());
            // The index may be an hour behind, and no test lasts that long.
            case "/v1/payment_intents/search" ->
                new Response(200, JsonObject.of("object", "search_result", "data", new JsonArray(), "has_more", false));
            default -> new Response(404, error("invalid_request_error", null, null, "Unrecognized request URL"));
        };
    }

    private Response create(MultiMap form) {
        Response missing = missing(form.get("customer"));
        if (missing != null) {
            return missing;
        }
        long amount = Long.parseLong(form.get("amount"));
        if (amount < 50 || amount > 99_999_999) {
            return invalid(amount < 50 ? "amount_too_small" : "amount_too_large", "amount", "");
        }
        boolean confirms = Boolean.parseBoolean(form.get("confirm"));
        for (String parameter : ONLY_TO_CONFIRM) {
            if (form.contains(parameter) && !confirms) {
                return invalid(null, parameter, "Only with confirm=true");
            }
        }
        JsonObject intent = add("payment_intent", "pi_", form)
                .put("automatic_payment_methods", automaticMethods(form))
                .put("currency", form.get("currency"))
                .put("customer", form.get("customer"))
                .put("payment_method", form.get("payment_method"))
                .put("status", "requires_confirmation");
        return confirms ? confirm(intent, form) : new Response(200, intent);
    }

    /** On unless the types are listed: https://docs.stripe.com/changelog/2023-08-16/automatic-payment-methods */
    private static JsonObject automaticMethods(MultiMap form) {
        if (form.contains("payment_method_types[0]")) {
            return null;
        }
        String redirects = form.get("automatic_payment_methods[allow_redirects]");
        return JsonObject.of("enabled", true, "allow_redirects", Objects.requireNonNullElse(redirects, "always"));
    }

    /**
     * The parameter at fault, if any. Both rules are from
     * https://docs.stripe.com/changelog/2023-08-16/automatic-payment-methods, which does not give the errors' bodies.
     */
    private static String wrongForAutomaticMethods(JsonObject intent, MultiMap form) {
        JsonObject automatic = intent.getJsonObject("automatic_payment_methods");
        if (automatic == null) {
            return null;
        } else if (Boolean.parseBoolean(form.get("error_on_requires_action"))) {
            return "error_on_requires_action";
        }
        boolean mayRedirect = automatic.getString("allow_redirects").equals("always")
                && !Boolean.parseBoolean(form.get("off_session"));
        return mayRedirect && !form.contains("return_url") ? "return_url" : null;
    }

    private Response confirm(JsonObject intent, MultiMap form) {
        String wrong = wrongForAutomaticMethods(intent, form);
        if (wrong != null) {
            return invalid(null, wrong, "Not so with automatic payment methods");
        } else if (!intent.getString("status").equals("requires_confirmation")) {
            return unexpectedState(intent);
        }
        String method = intent.getString("payment_method");
        if (method.equals("pm_detached")) {
            return invalid(null, "payment_method", "");
        } else if (method.equals("pm_unactivated") && !activated) {
            JsonObject body = error("invalid_request_error", "payment_method_unactivated", "payment_method", "");
            intent.put("status", "requires_payment_method").put("last_payment_error", body.getJsonObject("error"));
            return new Response(400, body);
        }
        intent.put("latest_charge", "ch_" + intent.getString("id"));
        return switch (method) {
            case "pm_declined" -> decline(intent, "generic_decline");
            case "pm_3ds" -> decline(intent, "authentication_required");
            case "pm_action" -> new Response(200, intent.put("status", "requires_action"));
            case "pm_slow" -> new Response(200, intent.put("status", "processing"));
            case "pm_held" -> new Response(200, intent.put("status", "requires_capture"));
            default -> new Response(200, intent.put("status", "succeeded"));
        };
    }

    private static Response decline(JsonObject intent, String why) {
        JsonObject body = error("card_error", "card_declined", null, "Your card was declined.");
        JsonObject error = body.getJsonObject("error").put("decline_code", why);
        intent.put("status", "requires_payment_method")
                .put("last_payment_error", error.copy())
                .remove("payment_method");
        error.put("payment_intent", intent);
        return new Response(402, body);
    }

    private static Response cancel(JsonObject intent, String why) {
        if (!CANCELLABLE.contains(intent.getString("status"))) {
            return unexpectedState(intent);
        }
        intent.put("status", "canceled").put("cancellation_reason", why).remove("last_payment_error");
        return new Response(200, intent);
    }

    private Response refund(MultiMap form) {
        String id = form.get("payment_intent");
        JsonObject intent = objects.get(Integer.parseInt(id.substring("pi_".length())));
        if (objects.stream()
                .anyMatch(other -> id.equals(other.getString("payment_intent"))
                        && !other.getString("status").equals("failed"))) {
            return invalid("charge_already_refunded", null, "");
        }
        return new Response(
                200,
                add("refund", "re_", form)
                        .put("currency", intent.getString("currency"))
                        .put("payment_intent", id)
                        .put(
                                "status",
                                intent.getString("payment_method").equals("pm_slow_refund") ? "pending" : "succeeded"));
    }

    private Response list(String type, String filter, MultiMap query) {
        Response missing = missing(query.get(filter));
        if (missing != null) {
            return missing;
        }
        String after = query.get("starting_after");
        int end = after == null ? objects.size() : Integer.parseInt(after.substring("pi_".length()));
        List<JsonObject> rest = Lists.reverse(objects.subList(0, end)).stream()
                .filter(object -> object.getString("object").equals(type)
                        && query.get(filter).equals(object.getString(filter)))
                .toList();
        int size = Math.min(rest.size(), Integer.parseInt(query.get("limit")));
        return new Response(
                200,
                JsonObject.of(
                        "object",
                        "list",
                        "data",
                        new JsonArray(rest.subList(0, size)),
                        "has_more",
                        size < rest.size()));
    }

    private JsonObject add(String type, String prefix, MultiMap form) {
        JsonObject object = JsonObject.of(
                "object",
                type,
                "id",
                prefix + objects.size(),
                "amount",
                Long.parseLong(form.get("amount")),
                "metadata",
                JsonObject.of(Session.REFERENCE, form.get("metadata[" + Session.REFERENCE + "]")));
        objects.add(object);
        return object;
    }

    private static Response missing(String customer) {
        return switch (customer) {
            case "cus_missing" -> invalid("resource_missing", "customer", "No such customer");
            case "cus_live" ->
                invalid("resource_missing", "customer", "No such customer; a similar object exists in live mode");
            default -> null;
        };
    }

    private static Response unexpectedState(JsonObject intent) {
        JsonObject body = error("invalid_request_error", "payment_intent_unexpected_state", null, "");
        body.getJsonObject("error").put("payment_intent", intent);
        return new Response(400, body);
    }

    static Response invalid(String code, String param, String message) {
        return new Response(400, error("invalid_request_error", code, param, message));
    }

    private static JsonObject error(String type, String code, String param, String message) {
        return JsonObject.of("error", JsonObject.of("type", type, "code", code, "param", param, "message", message));
    }

    @Override
    protected Response keyConflict() {
        return new Response(
                400, error("idempotency_error", null, null, "Keys can only be used with the same parameters"));
    }

    @Override
    public boolean movesMoney(Call call) {
        return call.posts()
                && (call.path().endsWith("/confirm")
                        || call.path().equals("/v1/refunds")
                        || call.body().contains("confirm=true"));
    }

    @Override
    public long succeeded(String reference) {
        return statuses(reference).stream().filter("succeeded"::equals).count();
    }

    synchronized List<String> statuses(String reference) {
        return objects.stream()
                .filter(object ->
                        reference.equals(object.getJsonObject("metadata").getString(Session.REFERENCE)))
                .map(object -> object.getString("status"))
                .toList();
    }

    /** A request from another client than the adapter. */
    HttpResponse<String> post(String path, String key, String form) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(url().resolve(path))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + KEY)
                .header("Idempotency-Key", key)
                .POST(HttpRequest.BodyPublishers.ofString(form))
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }

    /** The customer's other purchases. */
    synchronized void addIntents(String customer, int count) {
        for (int i = 0; i < count; i++) {
            add("payment_intent", "pi_", MultiMap.caseInsensitiveMultiMap().add("amount", "1999"))
                    .put("customer", customer)
                    .put("status", "requires_confirmation");
        }
    }

    @Override
    public synchronized void settle(boolean succeeds) {
        for (JsonObject object : objects) {
            String status = object.getString("status");
            if (succeeds && (status.equals("processing") || status.equals("pending"))) {
                object.put("status", "succeeded");
            } else if (status.equals("processing")) {
                decline(object, "insufficient_funds");
            } else if (status.equals("pending")) {
                object.put("status", "failed").put("failure_reason", "expired_or_canceled_card");
            }
        }
    }
}
