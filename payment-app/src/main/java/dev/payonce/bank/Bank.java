package dev.payonce.bank;

import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** An adapter to a payment provider. It translates, and never decides: no retries, and no guess at what a failure means. */
public interface Bank extends AutoCloseable {
    /**
     * Starts a call without blocking. The adapter answers once, within the bank time-out, on any thread. It checks
     * {@link BankCall#hasLapsed} at the last moment before the request leaves.
     */
    void call(BankCall call, Consumer<BankAnswer> onAnswer);

    /**
     * Asks for a charge by the bank's id, without blocking and without changing anything at the bank. The result comes
     * within the bank time-out, and is never an exception. The caller minds the rate.
     */
    default CompletableFuture<ChargeReport> fetchCharge(String id) {
        return CompletableFuture.completedFuture(
                new ChargeReport.CannotTell("this provider cannot fetch a charge by its id"));
    }

    @Override
    default void close() {}
}
