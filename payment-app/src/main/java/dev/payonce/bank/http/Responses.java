package dev.payonce.bank.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.payonce.bank.RetryAfter;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankAnswer.Entry;
import dev.payonce.payment.BankAnswer.Standing;
import dev.payonce.payment.BankCall;
import io.vertx.core.MultiMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the bank's responses. Whatever is not plainly one of the protocol's answers is unknown. */
final class Responses {
    private static final ObjectReader JSON = new JsonMapper().readerFor(JsonNode.class);
    private static final Map<String, Standing> STANDINGS =
            Map.of("succeeded", Standing.SUCCEEDED, "pending", Standing.PENDING, "declined", Standing.DECLINED);
    private static final int LONGEST_ID = 255;

    private Responses() {}

    static BankAnswer read(BankCall call, int status, MultiMap headers, byte[] body) {
        if (call instanceof BankCall.LookUp) {
            return status == 200 ? found(call.subject(), parse(body), headers) : failure(status, headers);
        }
        return switch (status) {
            case 200, 201, 202, 402 ->
                entry(call.subject(), parse(body))
                        .filter(entry -> status != 402 || entry.standing() == Standing.DECLINED)
                        .map(BankAnswer.class::cast)
                        .orElseGet(() -> senseless(status));
            case 409 -> new BankAnswer.KeyInUse();
            case 422 -> new BankAnswer.KeyConflict();
            default -> rejection(status, headers, body);
        };
    }

    private static BankAnswer rejection(int status, MultiMap headers, byte[] body) {
        // Also a 400: its cause may be gone by now, and only another key can show that.
        if (status >= 400 && Boolean.parseBoolean(headers.get("idempotent-replayed"))) {
            return new BankAnswer.ErrorReplayed();
        }
        String error = status == 400 ? parse(body).path("error").textValue() : null;
        return error == null ? failure(status, headers) : new BankAnswer.Refused(error);
    }

    static BankAnswer failure(int status, MultiMap headers) {
        return switch (status) {
            case 429 -> RetryAfter.of(headers.get("retry-after"));
            case 401, 403 -> new BankAnswer.NotExecuted("HTTP " + status + ": check BANK_TOKEN");
            case 400, 404 -> new BankAnswer.NotExecuted("HTTP " + status + ": check BANK_URL");
            default -> new BankAnswer.Unknown("HTTP " + status);
        };
    }

    /** An entry that cannot be read spoils the whole answer: it may be the charge that we are asking about. */
    private static BankAnswer found(BankCall.Subject subject, JsonNode json, MultiMap headers) {
        JsonNode data = json.path("data");
        if (!data.isArray()) {
            return senseless(200);
        }
        List<Entry> entries = new ArrayList<>();
        for (JsonNode item : data) {
            String reference = item.path("reference").textValue();
            if (reference != null && !reference.equals(subject.reference())) {
                continue;
            }
            Optional<Entry> entry = entry(subject, item);
            if (entry.isEmpty()) {
                return senseless(200);
            }
            entries.add(entry.get());
        }
        if (entries.size() < data.size()) {
            return successesAmong(entries, "the look-up lists other references, so the bank ignores its filter");
        } else if (Paging.goesOn(json, headers, data.size())) {
            return successesAmong(entries, "the look-up gives only a page of its list");
        }
        return new BankAnswer.Found(entries);
    }

    /** A list that may be incomplete proves a success, and nothing else: even a decline may have one behind it. */
    private static BankAnswer successesAmong(List<Entry> entries, String flaw) {
        List<Entry> successes = entries.stream()
                .filter(entry -> entry.standing() == Standing.SUCCEEDED)
                .toList();
        return successes.isEmpty() ? new BankAnswer.Unknown(flaw) : new BankAnswer.Found(successes);
    }

    private static Optional<Entry> entry(BankCall.Subject subject, JsonNode json) {
        return subject.reference().equals(json.path("reference").textValue())
                ? entry(json).filter(entry -> entry.currency() != null || subject instanceof BankCall.Refund)
                : Optional.empty();
    }

    static Optional<Entry> entry(JsonNode json) {
        JsonNode idNode = json.path("id");
        String id = idNode.isTextual() || idNode.isIntegralNumber() ? idNode.asText() : "";
        JsonNode amount = json.path("amount");
        Standing standing = STANDINGS.get(json.path("status").asText());
        if (standing == null
                || id.isEmpty()
                || id.length() > LONGEST_ID
                || !(amount.isIntegralNumber() && amount.canConvertToLong())) {
            return Optional.empty();
        }
        String currency = json.path("currency").textValue();
        return Optional.of(new Entry(
                id, amount.longValue(), currency, standing, json.path("reason").textValue()));
    }

    static JsonNode parse(byte[] body) {
        try {
            return JSON.readTree(body);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    private static BankAnswer senseless(int status) {
        return new BankAnswer.Unknown("HTTP " + status + " with a body that makes no sense");
    }
}
