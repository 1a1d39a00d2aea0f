package dev.payonce.bank.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.payonce.payment.BankCall;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Spells calls as the bank's protocol has them. A body must never change for a key, so its bytes are golden. */
final class Requests {
    private static final CharSequence IDEMPOTENCY_KEY = HttpHeaders.createOptimized("idempotency-key");
    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");

    private final String host;
    private final int port;
    private final String base;
    private final String charges;
    private final String refunds;
    private final @Nullable CharSequence authorization;

    Requests(HttpBankFactory settings) {
        URI url = settings.url();
        this.base = url.getRawPath().replaceAll("/+$", "");
        int defaultPort = settings.usesTls() ? 443 : 80;
        this.host = url.getHost();
        this.port = url.getPort() < 0 ? defaultPort : url.getPort();
        this.charges = base + "/v1/charges";
        this.refunds = base + "/v1/refunds";
        this.authorization =
                settings.token() == null ? null : HttpHeaders.createOptimized("Bearer " + settings.token());
    }

    RequestOptions optionsFor(BankCall call) {
        String path = call.subject() instanceof BankCall.Refund ? refunds : charges;
        RequestOptions options = toTheBank();
        if (call instanceof BankCall.Send send) {
            return options.setMethod(HttpMethod.POST)
                    .setURI(path)
                    .putHeader(HttpHeaders.CONTENT_TYPE, JSON)
                    .putHeader(IDEMPOTENCY_KEY, send.key());
        }
        return options.setURI(
                path + "?reference=" + URLEncoder.encode(call.subject().reference(), UTF_8));
    }

    RequestOptions optionsForCharge(String id) {
        return toTheBank().setURI(charges + '/' + URLEncoder.encode(id, UTF_8).replace("+", "%20"));
    }

    /** The same for every spelling of one {@code BANK_URL}. */
    String address() {
        return host.toLowerCase(Locale.ROOT) + ':' + port + base;
    }

    private RequestOptions toTheBank() {
        RequestOptions options = new RequestOptions().setHost(host).setPort(port);
        return authorization == null ? options : options.putHeader(HttpHeaders.AUTHORIZATION, authorization);
    }

    static Buffer bodyFor(BankCall.Subject subject) {
        StringBuilder json = new StringBuilder(160);
        json.append("{\"amount\":").append(subject.amount().minor());
        field(json, "reference", subject.reference());
        if (subject instanceof BankCall.Charge charge) {
            field(json, "order_id", charge.orderId());
            field(json, "currency", charge.amount().currencyCode());
            field(json, "customer_id", charge.payer().customerId());
            field(json, "payment_method", charge.payer().paymentMethod());
        } else if (subject instanceof BankCall.Refund refund) {
            field(json, "charge_id", refund.chargeId());
        }
        return Buffer.buffer(json.append('}').toString());
    }

    private static void field(StringBuilder json, String name, @Nullable String value) {
        if (value != null) {
            json.append(",\"").append(name).append("\":\"");
            JsonStringEncoder.getInstance().quoteAsString(value, json);
            json.append('"');
        }
    }
}
