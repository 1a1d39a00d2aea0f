package dev.payonce.bank.http;

import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.RequestOptions;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call, from asking for a connection to its one answer. It lives on the event loop. */
final class Exchange<A> {
    private static final int MAX_BODY_BYTES = 256 << 10;
    private static final long CANCEL = 8;

    interface Reader<A> {
        A read(int status, MultiMap headers, byte[] body);
    }

    private final Vertx vertx;
    private final BankCall.@Nullable Send send;
    private final Reader<A> reader;
    private final Function<BankAnswer, A> failed;
    private final Consumer<A> onAnswer;
    private final Buffer body = Buffer.buffer(0);
    private @Nullable HttpClientRequest sent;
    private long timer;
    private boolean over;

    /** {@code send} is null for a call that only reads. {@code failed} words the answer when no response comes. */
    Exchange(
            Vertx vertx,
            BankCall.@Nullable Send send,
            Reader<A> reader,
            Function<BankAnswer, A> failed,
            Consumer<A> onAnswer) {
        this.vertx = vertx;
        this.send = send;
        this.reader = reader;
        this.failed = failed;
        this.onAnswer = onAnswer;
    }

    void start(HttpClient client, RequestOptions options, long timeoutMillis) {
        timer = vertx.setTimer(timeoutMillis, id -> giveUp("time-out"));
        client.request(options).onComplete(this::send, this::onFailure);
    }

    private void send(HttpClientRequest request) {
        // Failures arrive through the response. Once the request is sent, this handler can no longer be set.
        request.exceptionHandler(expected -> {});
        if (over || (send != null && send.hasLapsed(System.currentTimeMillis()))) {
            answer(failed.apply(new BankAnswer.Lapsed()));
            request.reset(CANCEL);
            return;
        }
        sent = request;
        (send == null ? request.send() : request.send(Requests.bodyFor(send.subject())))
                .onComplete(this::read, this::onFailure);
    }

    private void read(HttpClientResponse response) {
        response.exceptionHandler(this::onFailure);
        response.handler(chunk -> {
            if (body.length() + chunk.length() > MAX_BODY_BYTES) {
                giveUp("the answer is too long");
            } else {
                body.appendBuffer(chunk);
            }
        });
        response.endHandler(end -> answer(reader.read(response.statusCode(), response.headers(), body.getBytes())));
    }

    /** Only the class is kept: an exception's message can quote what was on the wire. */
    private void onFailure(Throwable failure) {
        giveUp(failure.getClass().getSimpleName());
    }

    private void giveUp(String why) {
        if (over) {
            return;
        }
        if (sent == null) {
            answer(failed.apply(new BankAnswer.NotExecuted("no connection: " + why)));
        } else {
            answer(failed.apply(new BankAnswer.Unknown(why)));
            sent.reset(CANCEL);
        }
    }

    private void answer(A answer) {
        if (!over) {
            over = true;
            vertx.cancelTimer(timer);
            onAnswer.accept(answer);
        }
    }
}
