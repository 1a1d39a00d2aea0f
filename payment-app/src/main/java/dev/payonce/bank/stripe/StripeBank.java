package dev.payonce.bank.stripe;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.stripe.exception.StripeException;
import dev.payonce.bank.Bank;
import dev.payonce.bank.ChargeReport;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** Runs each call on a fixed pool of threads, because the SDK blocks. */
final class StripeBank implements Bank {
    private static final int NETWORK_THREADS = 2;

    private interface Question<A> {
        A ask() throws StripeException;
    }

    private interface Fallback<A, E extends Exception> {
        A after(BankAnswer failure) throws E;
    }

    private final URI address;
    private final String apiKey;
    private final long timeoutNanos;
    private final ExecutorService callers;
    private final ExecutorService network = pool(NETWORK_THREADS, "stripe-network-%d");
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(network)
            .build();

    StripeBank(URI address, String apiKey, long timeoutMillis, int threads) {
        this.address = address;
        this.apiKey = apiKey;
        this.timeoutNanos = TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
        this.callers = pool(threads, "stripe-%d");
    }

    @Override
    public void call(BankCall call, Consumer<BankAnswer> onAnswer) {
        Session session = session(call::hasLapsed);
        boolean sends = call instanceof BankCall.Send;
        callers.execute(() -> onAnswer.accept(ask(session, sends, () -> answer(call, session), failure -> failure)));
    }

    @Override
    public CompletableFuture<ChargeReport> fetchCharge(String id) {
        Session session = session(now -> false);
        return CompletableFuture.supplyAsync(
                () -> ask(session, false, () -> session.fetchIntent(id), ChargeReport.Unanswered::after), callers);
    }

    /** Empty if the key may not read its account. */
    Optional<String> accountId() throws IOException {
        Session session = session(now -> false);
        return ask(session, false, session::accountId, failure -> {
            throw new IOException("Stripe did not say whose key BANK_TOKEN is: "
                    + ChargeReport.Unanswered.after(failure).detail());
        });
    }

    private Session session(LongPredicate hasLapsed) {
        return new Session(new Transport(http, address, hasLapsed, System.nanoTime() + timeoutNanos), apiKey);
    }

    private static BankAnswer answer(BankCall call, Session session) throws StripeException {
        if (call.subject() instanceof BankCall.Refund refund) {
            Refunds refunds = new Refunds(session, refund);
            return call instanceof BankCall.Send send ? refunds.send(send.key()) : refunds.lookUp();
        }
        Charges charges = new Charges(session, (BankCall.Charge) call.subject());
        return call instanceof BankCall.Send send ? charges.send(send.key()) : charges.lookUp();
    }

    private static <A, E extends Exception> A ask(
            Session session, boolean sends, Question<A> question, Fallback<A, E> fallback) throws E {
        try {
            return question.ask();
        } catch (Transport.Interruption interruption) {
            return fallback.after(interruption.answer());
        } catch (StripeException e) {
            return fallback.after(Failures.read(sends, session.transport().lastResponse(), e.getStripeError()));
        } catch (RuntimeException unreadable) {
            // The SDK trips over a body that is not Stripe's, such as a proxy's empty one.
            return fallback.after(Failures.read(sends, session.transport().lastResponse(), null));
        }
    }

    @Override
    public void close() {
        callers.shutdownNow();
        network.shutdownNow();
    }

    private static ExecutorService pool(int threads, String names) {
        return Executors.newFixedThreadPool(
                threads,
                new ThreadFactoryBuilder().setNameFormat(names).setDaemon(true).build());
    }
}
