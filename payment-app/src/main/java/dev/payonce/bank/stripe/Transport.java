package dev.payonce.bank.stripe;

import com.stripe.net.HttpContent;
import com.stripe.net.HttpHeaders;
import com.stripe.net.StripeRequest;
import com.stripe.net.StripeResponse;
import dev.payonce.payment.BankAnswer;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Carries the SDK's requests for one call. The SDK's own transport has no deadline for a whole exchange, and may repeat
 * a POST by itself. This one checks the key's age before each request, never retries, and sends no telemetry.
 */
final class Transport extends com.stripe.net.HttpClient {
    private static final String TELEMETRY = "X-Stripe-Client-Telemetry";

    private final HttpClient http;
    private final URI address;
    private final LongPredicate hasLapsed;
    private final long deadline;
    private @Nullable StripeResponse lastResponse;

    /** Ends a call that has no response from Stripe to go by. */
    static final class Interruption extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient BankAnswer answer;

        Interruption(BankAnswer answer) {
            super(null, null, false, false);
            this.answer = answer;
        }

        BankAnswer answer() {
            return answer;
        }
    }

    Transport(HttpClient http, URI address, LongPredicate hasLapsed, long deadlineNanos) {
        this.http = http;
        this.address = address;
        this.hasLapsed = hasLapsed;
        this.deadline = deadlineNanos;
    }

    @Nullable
    StripeResponse lastResponse() {
        return lastResponse;
    }

    @Override
    public StripeResponse requestWithRetries(StripeRequest request) {
        return request(request);
    }

    @Override
    public StripeResponse request(StripeRequest request) {
        boolean first = lastResponse == null;
        HttpRequest outgoing = translate(request);
        if (hasLapsed.test(System.currentTimeMillis())) {
            throw new Interruption(first ? new BankAnswer.Lapsed() : new BankAnswer.Unknown("out of time"));
        } else if (deadline - System.nanoTime() <= 0) {
            throw new Interruption(new BankAnswer.Unknown("time-out"));
        }
        Future<HttpResponse<String>> exchange = http.sendAsync(outgoing, HttpResponse.BodyHandlers.ofString());
        try {
            HttpResponse<String> response = exchange.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            lastResponse = new StripeResponse(
                    response.statusCode(), HttpHeaders.of(response.headers().map()), response.body());
            return lastResponse;
        } catch (ExecutionException e) {
            // Only the class is kept: a message can quote what was on the wire.
            String cause = (e.getCause() == null ? e : e.getCause()).getClass().getSimpleName();
            throw new Interruption(
                    first && e.getCause() instanceof ConnectException
                            ? new BankAnswer.NotExecuted("no connection: " + cause)
                            : new BankAnswer.Unknown(cause));
        } catch (TimeoutException e) {
            throw new Interruption(new BankAnswer.Unknown("time-out"));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Interruption(new BankAnswer.Unknown("shutting down"));
        } finally {
            exchange.cancel(true);
        }
    }

    private HttpRequest translate(StripeRequest request) {
        HttpRequest.Builder builder = HttpRequest.newBuilder(
                        address.resolve(request.url().getFile()))
                .header("User-Agent", buildUserAgentString(request));
        request.headers().map().forEach((name, values) -> {
            if (!name.equalsIgnoreCase(TELEMETRY)) {
                values.forEach(value -> builder.header(name, value));
            }
        });
        HttpContent content = request.content();
        if (content != null) {
            builder.header("Content-Type", content.contentType())
                    .POST(BodyPublishers.ofByteArray(content.byteArrayContent()));
        }
        return builder.build();
    }
}
