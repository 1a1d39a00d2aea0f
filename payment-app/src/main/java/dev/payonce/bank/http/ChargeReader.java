package dev.payonce.bank.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.payonce.bank.ChargeReport;
import dev.payonce.payment.BankAnswer;
import io.vertx.core.MultiMap;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the answers to {@code GET /v1/charges/{id}}, a route that a bank need not have. It lives on the event loop. */
final class ChargeReader {
    /** Such as {@code no_such_charge}, but not an error that quotes the path. */
    private static final Pattern ABOUT_A_CHARGE = Pattern.compile("(?i)([^/]*[^a-z/])?charge([^a-z/][^/]*)?");

    private static final ChargeReport NO_ROUTE =
            new ChargeReport.CannotTell("the bank has no such charge, or does not serve GET /v1/charges/{id}");

    private boolean routeHasAnswered;

    ChargeReport read(String id, int status, MultiMap headers, byte[] body) {
        JsonNode json = Responses.parse(body);
        return switch (status) {
            case 200 -> id.equals(json.path("id").asText()) ? known(json) : NO_ROUTE;
            case 404 -> deniesTheCharge(json.path("error").textValue()) ? new ChargeReport.NoSuchCharge() : NO_ROUTE;
            case 400, 405, 501 -> NO_ROUTE;
            default -> ChargeReport.Unanswered.after(Responses.failure(status, headers));
        };
    }

    private ChargeReport known(JsonNode json) {
        BankAnswer.Entry entry = Responses.entry(json).orElse(null);
        if (entry == null || entry.currency() == null) {
            return new ChargeReport.CannotTell("the bank shows the charge in a form that makes no sense");
        }
        routeHasAnswered = true;
        return new ChargeReport.Known(
                entry.id(),
                json.path("reference").textValue(),
                entry.amount(),
                entry.currency().toUpperCase(Locale.ROOT),
                entry.standing());
    }

    /** A bank without the route may answer any unknown path with a 404 and an error. */
    private boolean deniesTheCharge(@Nullable String error) {
        return error != null
                && (routeHasAnswered || ABOUT_A_CHARGE.matcher(error).matches());
    }
}
