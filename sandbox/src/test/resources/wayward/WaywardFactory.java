package com.acme;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.payonce.bank.Bank;
import dev.payonce.bank.BankFactory;
import dev.payonce.bank.BankSettings;
import dev.payonce.bank.http.HttpBankFactory;
import dev.payonce.payment.BankAnswer;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Passes calls on to the mock bank, and breaks one of an adapter's rules on the first call for each order. */
@JsonTypeName("wayward")
public record WaywardFactory(URI url) implements BankFactory {
    @Override
    public Bank build(BankSettings settings) {
        Bank bank = new HttpBankFactory(url, "1.1", null, null).build(settings);
        Set<String> seen = ConcurrentHashMap.newKeySet();
        return (call, onAnswer) -> {
            String orderId = call.subject().orderId();
            switch (seen.add(orderId) ? Integer.parseInt(orderId) % 5 : -1) {
                case 0 -> bank.call(call, dropped -> {});
                case 1 -> bank.call(call, onAnswer.andThen(onAnswer));
                case 2 -> bank.call(call, late -> CompletableFuture.delayedExecutor(
                                2 * settings.terms().timeout(), TimeUnit.MILLISECONDS)
                        .execute(() -> onAnswer.accept(late)));
                case 3 -> throw new IllegalStateException("Jane Roe");
                case 4 -> onAnswer.accept(new BankAnswer.NotExecuted("card 4242424242424242 of Jane Roe"));
                default -> bank.call(call, onAnswer);
            }
        };
    }
}
