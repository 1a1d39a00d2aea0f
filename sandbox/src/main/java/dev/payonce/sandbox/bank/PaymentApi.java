package dev.payonce.sandbox.bank;

import dev.payonce.promises.Booked.Kind;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http2.Http2Error;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** {@code /v1/charges} and {@code /v1/refunds}, and all that can go wrong between a caller and the teller. */
final class PaymentApi {

    static final String ONE_CHARGE = "/v1/charges/";

    private static final Reply WORDY = Reply.error(400, "Card 4242 4242 4242 4242 of Jane Roe is not allowed");
    private static final CharSequence KEY = HttpHeaders.createOptimized("idempotency-key");
    private static final List<String> NONSENSE =
            List.of("", "{}", "<html>OK</html>", "{\"status\":\"succ", "{\"status\":\"ok\"}");

    private final Calls.Counter calls = new Calls.Counter();
    private final Teller teller;
    private final DelayLine delay;
    private final RandomGenerator random;
    private final @Nullable String authorization;
    private volatile Behaviour behaviour = Behaviour.NORMAL;

    PaymentApi(Teller teller, DelayLine delay, RandomGenerator random, @Nullable String token) {
        this.teller = teller;
        this.delay = delay;
        this.random = random;
        this.authorization = token == null ? null : "Bearer " + token;
    }

    Behaviour behaviour() {
        return behaviour;
    }

    void behave(Behaviour behaviour) {
        this.behaviour = behaviour;
    }

    Calls calls() {
        return calls.read();
    }

    void handle(Kind kind, HttpServerRequest request, Buffer body) {
        calls.received(isLookUp(request), request.version() == HttpVersion.HTTP_2);
        int outage = (int) behaviour.whole(Knob.OUTAGE_STATUS);
        if (outage != 0) {
            // With no "error" in it, as a proxy would answer.
            answer(request, new Reply(outage, Buffer.buffer("{}"), false));
        } else if (authorization != null && !authorization.equals(request.getHeader(HttpHeaders.AUTHORIZATION))) {
            answer(request, Reply.error(401, "bad_credentials"));
        } else if (!isLookUp(request) && !request.method().equals(HttpMethod.POST)) {
            answer(request, Reply.error(405, "method_not_allowed"));
        } else if (!isLookUp(request) && behaviour.strikes(Knob.GATEWAY_REFUSALS, random)) {
            answer(request, Reply.error(400, "bad_gateway_route"));
        } else {
            boolean spared = isLookUp(request) && behaviour.strikes(Knob.SOUND_LOOKUPS, random);
            serve(new Call(kind, request, body.getBytes(), spared ? null : behaviour.drawFault(random)));
        }
    }

    private void serve(Call call) {
        HttpServerRequest request = call.request;
        if (call.fault == null) {
            answer(request, execute(call));
            return;
        }
        switch (call.fault) {
            case THROTTLE -> answer(request, Reply.error(429, "too_many_requests"));
            case UNAVAILABLE -> answer(request, Reply.error(503, "unavailable"));
            case DROP_BEFORE -> drop(request);
            case DROP_AFTER -> {
                execute(call);
                drop(request);
            }
            case LATE -> {
                drop(request);
                delay.after(behaviour.whole(Knob.LATE_MS), () -> execute(call));
            }
            case BAD_GATEWAY -> {
                execute(call);
                answer(request, Reply.error(502, "bad_gateway"));
            }
            case NONSENSE -> {
                execute(call);
                answer(request, new Reply(200, Buffer.buffer(NONSENSE.get(random.nextInt(NONSENSE.size()))), false));
            }
            case STALL -> answerAfter(Knob.STALL_MS, request, execute(call));
            default -> answer(request, isLookUp(request) ? Reply.error(500, "internal_error") : execute(call));
        }
    }

    private Reply execute(Call call) {
        long now = System.currentTimeMillis();
        if (isLookUp(call.request)) {
            return lookUp(call.kind, call.request, now);
        }
        Reply reply = teller.submit(call.kind, call.request.getHeader(KEY), call.body, call.fault, behaviour, now);
        return reply.status() == 400 && !reply.replayed() && behaviour.strikes(Knob.WORDY_REFUSALS, random)
                ? WORDY
                : reply;
    }

    private Reply lookUp(Kind kind, HttpServerRequest request, long now) {
        if (request.path().startsWith(ONE_CHARGE)) {
            return teller.fetch(request.path().substring(ONE_CHARGE.length()), now);
        } else if (behaviour.strikes(Knob.MISDIRECTED_LOOKUPS, random)) {
            return teller.firstInTheBooks(now);
        } else if (behaviour.strikes(Knob.PARTIAL_LOOKUPS, random)) {
            return new Reply(200, Buffer.buffer("{\"data\":[],\"has_more\":true}"), false);
        }
        return teller.lookUp(kind, request.getParam("reference"), behaviour, now);
    }

    private void answer(HttpServerRequest request, Reply reply) {
        answerAfter(Knob.LATENCY_MS, request, reply);
    }

    private void answerAfter(Knob wait, HttpServerRequest request, Reply reply) {
        delay.after(behaviour.whole(wait), () -> {
            calls.answered(reply);
            if (!request.response().closed()) {
                send(request.response(), reply);
            }
        });
    }

    private void send(HttpServerResponse response, Reply reply) {
        if (reply.replayed()) {
            response.putHeader("Idempotent-Replayed", "true");
        }
        if (reply.status() == 429) {
            response.putHeader("Retry-After", Long.toString(behaviour.whole(Knob.RETRY_AFTER_S)));
        }
        response.setStatusCode(reply.status())
                .putHeader(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON)
                .end(reply.body());
    }

    /** Under HTTP/2 only the stream goes: closing the connection would turn one fault into thousands. */
    private void drop(HttpServerRequest request) {
        calls.dropped();
        if (request.version() == HttpVersion.HTTP_2) {
            request.response().reset(Http2Error.CANCEL.code());
        } else {
            request.connection().close();
        }
    }

    private static boolean isLookUp(HttpServerRequest request) {
        return request.method().equals(HttpMethod.GET);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
    private record Call(
            Kind kind,
            HttpServerRequest request,
            byte[] body,
            @Nullable Knob fault) {}
}
