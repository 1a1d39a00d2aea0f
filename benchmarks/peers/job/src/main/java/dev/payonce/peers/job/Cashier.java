package dev.payonce.peers.job;

import dev.payonce.bank.Bank;
import dev.payonce.bank.BankSettings;
import dev.payonce.bank.http.HttpBankFactory;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.Money;
import dev.payonce.payment.Outcome;
import dev.payonce.payment.Payer;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.Transfer;
import io.dropwizard.util.Duration;
import java.net.URI;
import java.util.Currency;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Charges orders through the service's own HTTP client. Thread-safe. */
public final class Cashier implements AutoCloseable {

    private static final Executor AFTER_A_PAUSE = CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS);

    private final Currency currency = Currency.getInstance(Variables.text("DEFAULT_CURRENCY"));
    private final PaymentIds names = new PaymentIds(Variables.text("BANK_NAMESPACE"));
    private final Semaphore slots;
    private final Bank bank;

    public Cashier(int maxInFlight) {
        var provider =
                new HttpBankFactory(URI.create(Variables.text("BANK_URL")), Variables.text("BANK_HTTP"), null, null);
        bank = provider.build(new BankSettings(
                names.namespace(), Duration.seconds(30), Duration.hours(24), maxInFlight, 0, provider));
        slots = new Semaphore(maxInFlight);
    }

    /** For a caller that keeps to the limit on open calls by itself. */
    public void charge(Order order, Consumer<Outcome> then) {
        call(order, entry -> then.accept(outcome(order, entry)));
    }

    /** Waits until the limit allows one more call. */
    public CompletableFuture<Outcome> charge(Order order) {
        var answer = new CompletableFuture<Outcome>();
        slots.acquireUninterruptibly();
        charge(order, outcome -> {
            slots.release();
            answer.complete(outcome);
        });
        return answer;
    }

    /** Sends the same key until the bank's answer is final. */
    public void call(Order order, Consumer<BankAnswer.Entry> then) {
        String id = order.orderId();
        var charge = new BankCall.Charge(
                id, names.reference(id, Transfer.CHARGE), new Money(order.amount(), currency), Payer.NONE);
        bank.call(new BankCall.Send(charge, names.key(id, Transfer.CHARGE, 1), Long.MAX_VALUE), answer -> {
            if (answer instanceof BankAnswer.Entry entry && entry.standing() != BankAnswer.Standing.PENDING) {
                then.accept(entry);
            } else {
                AFTER_A_PAUSE.execute(() -> call(order, then));
            }
        });
    }

    @Override
    public void close() {
        bank.close();
    }

    private Outcome outcome(Order order, BankAnswer.Entry entry) {
        Outcome.Type type = entry.standing() == BankAnswer.Standing.SUCCEEDED
                ? Outcome.Type.PAYMENT_COMPLETED
                : Outcome.Type.PAYMENT_FAILED;
        return new Outcome(
                type,
                names.outcomeId(order.orderId(), type, Transfer.CHARGE),
                order.eventId(),
                order.orderId(),
                new Money(order.amount(), currency),
                entry.id(),
                entry.reason(),
                System.currentTimeMillis());
    }
}
