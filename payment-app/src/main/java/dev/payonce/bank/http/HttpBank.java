package dev.payonce.bank.http;

import dev.payonce.bank.Bank;
import dev.payonce.bank.ChargeReport;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** Calls the bank from one event loop, so that thousands of open calls cost no threads. */
final class HttpBank implements Bank {
    /** The fewest streams that an HTTP/2 server is likely to allow on a connection. */
    private static final int STREAMS_PER_CONNECTION = 100;

    /** Under the idle time-out of most servers, which would otherwise close a connection as we write to it. */
    private static final int KEEP_ALIVE_SECONDS = 4;

    private static final int CONNECTION_WINDOW_BYTES = 16 << 20;

    private final Vertx vertx;
    private final Context loop;
    private final HttpClient client;
    private final Requests requests;
    private final ChargeReader charges = new ChargeReader();
    private final long timeoutMillis;

    HttpBank(HttpBankFactory settings, long timeoutMillis, int maxInFlight) {
        this.timeoutMillis = timeoutMillis;
        this.requests = new Requests(settings);
        this.vertx = Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(1)
                .setUseDaemonThread(true)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
        this.loop = vertx.getOrCreateContext();
        this.client = vertx.httpClientBuilder()
                .with(clientOptions(settings, timeoutMillis))
                .with(new PoolOptions()
                        .setHttp1MaxSize(maxInFlight)
                        .setHttp2MaxSize(1 + maxInFlight / STREAMS_PER_CONNECTION))
                .withConnectHandler(HttpBank::onConnect)
                .build();
    }

    @Override
    public void call(BankCall call, Consumer<BankAnswer> onAnswer) {
        Exchange<BankAnswer> exchange = new Exchange<>(
                vertx,
                call instanceof BankCall.Send send ? send : null,
                (status, headers, body) -> Responses.read(call, status, headers, body),
                Function.identity(),
                onAnswer);
        loop.runOnContext(ignored -> exchange.start(client, requests.optionsFor(call), timeoutMillis));
    }

    @Override
    public CompletableFuture<ChargeReport> fetchCharge(String id) {
        CompletableFuture<ChargeReport> report = new CompletableFuture<>();
        Exchange<ChargeReport> exchange = new Exchange<>(
                vertx,
                null,
                (status, headers, body) -> charges.read(id, status, headers, body),
                ChargeReport.Unanswered::after,
                report::complete);
        loop.runOnContext(ignored -> exchange.start(client, requests.optionsForCharge(id), timeoutMillis));
        return report;
    }

    @Override
    public void close() {
        vertx.close().await();
    }

    private static HttpClientOptions clientOptions(HttpBankFactory settings, long timeoutMillis) {
        boolean http2 = settings.usesTls() || settings.http().equals("2");
        HttpClientOptions options = new HttpClientOptions()
                .setProtocolVersion(http2 ? HttpVersion.HTTP_2 : HttpVersion.HTTP_1_1)
                .setHttp2ClearTextUpgrade(false)
                .setHttp2ConnectionWindowSize(CONNECTION_WINDOW_BYTES)
                .setSsl(settings.usesTls())
                .setUseAlpn(settings.usesTls())
                .setKeepAliveTimeout(KEEP_ALIVE_SECONDS)
                .setConnectTimeout((int) timeoutMillis)
                // A connection that has died in silence would otherwise swallow HTTP/2 calls for good.
                .setReadIdleTimeout((int) (2 * timeoutMillis / 1000) + KEEP_ALIVE_SECONDS);
        if (settings.caFile() != null) {
            options.setTrustOptions(new PemTrustOptions().addCertPath(settings.caFile()));
        }
        return options;
    }

    private static void onConnect(HttpConnection connection) {
        // Each call on a broken connection has its own answer. Vert.x would log an error besides.
        connection.exceptionHandler(broken -> {});
        batchWrites(connection);
    }

    /** One system call for all the streams written in a turn of the loop. */
    private static void batchWrites(HttpConnection connection) {
        if (connection.protocolVersion() == HttpVersion.HTTP_2 && connection instanceof ConnectionBase base) {
            base.channel()
                    .pipeline()
                    .addFirst(new FlushConsolidationHandler(
                            FlushConsolidationHandler.DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES, true));
        }
    }
}
