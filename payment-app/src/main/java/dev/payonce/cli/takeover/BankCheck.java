package dev.payonce.cli.takeover;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.payonce.bank.Bank;
import dev.payonce.bank.BankSettings;
import dev.payonce.bank.ChargeReport;
import dev.payonce.bank.Dispatcher;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.Money;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.Transfer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Asks the bank for each charge by its id, because a wrong id would later refund somebody else's. */
final class BankCheck {
    private static final int MOST_FRUITLESS_ROUNDS = 5;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final int PROGRESS_EVERY = 10_000;

    /** So many are asked for at once. */
    private static final int BATCH = 100;

    /** A bank that can tell nothing of the first batch, nor deny this id, has no way to be asked. */
    private static final String NEVER_GIVEN = "payonce-no-such-charge";

    private final Bank bank;
    private final PaymentIds ids;
    private final int window;
    private final RateLimiter rate;
    private final Consumer<Duration> pause;

    BankCheck(Bank bank, BankSettings settings) {
        this(bank, new PaymentIds(settings.namespace()), settings.budget(1), Uninterruptibles::sleepUninterruptibly);
    }

    /** It takes half of the account's rate limit, since payments may be going on. */
    BankCheck(Bank bank, PaymentIds ids, Dispatcher.Budget budget, Consumer<Duration> pause) {
        this.bank = bank;
        this.ids = ids;
        this.window = budget.maxInFlight();
        this.rate = RateLimiter.create(budget.rateLimit() == 0 ? Double.POSITIVE_INFINITY : budget.rateLimit() / 2.0);
        this.pause = pause;
    }

    /** Throws if the bank stops answering. */
    void check(List<OldCharge> charges, Objections objections, Consumer<String> say) {
        Map<String, ChargeReport> sample = ask(idsOf(charges.subList(0, Math.min(BATCH, charges.size()))));
        if (sample.values().stream().allMatch(ChargeReport.CannotTell.class::isInstance)
                && ask(List.of(NEVER_GIVEN)).get(NEVER_GIVEN) instanceof ChargeReport.CannotTell) {
            say.accept("This bank cannot be asked for a charge by its id, so the ids were NOT checked."
                    + " A cancellation refunds whichever charge its order's row names.");
            return;
        }
        for (int done = 0; done < charges.size(); done += BATCH) {
            List<OldCharge> some = charges.subList(done, Math.min(done + BATCH, charges.size()));
            Map<String, ChargeReport> reports = done == 0 ? sample : ask(idsOf(some));
            for (OldCharge charge : some) {
                objectionTo(charge, requireNonNull(reports.get(charge.chargeId())))
                        .ifPresent(why -> objections.add(charge, why));
            }
            if (done > 0 && done % PROGRESS_EVERY == 0) {
                say.accept("Asked the bank for %d of %d.".formatted(done, charges.size()));
            }
        }
        say.accept("Charges checked with the bank: " + charges.size() + ".");
    }

    private Optional<String> objectionTo(OldCharge charge, ChargeReport report) {
        String it = "the charge " + charge.chargeId();
        if (report instanceof ChargeReport.CannotTell unsure) {
            return Optional.of(it + " cannot be checked: " + unsure.detail());
        }
        if (!(report instanceof ChargeReport.Known known)) {
            return Optional.of("the bank does not have " + it);
        }
        Money amount = charge.amount();
        String reference = requireNonNullElse(known.reference(), "");
        if (known.amount() != amount.minor() || !known.currency().equals(amount.currencyCode())) {
            return Optional.of("%s is for %d minor units of %s at the bank, not for %d of %s"
                    .formatted(it, known.amount(), known.currency(), amount.minor(), amount.currencyCode()));
        } else if (known.standing() != BankAnswer.Standing.SUCCEEDED) {
            return Optional.of(
                    it + " has not succeeded, but is " + known.standing().name().toLowerCase(Locale.ROOT));
        } else if (PaymentIds.parse(reference).isPresent() && !isOwn(reference, charge.orderId())) {
            return Optional.of(it + " was made by PayOnce for another order or shop, as " + reference);
        }
        return Optional.empty();
    }

    private boolean isOwn(String reference, String orderId) {
        return reference.equals(ids.reference(orderId, Transfer.CHARGE));
    }

    /** Gives an answer for each id. Asking changes nothing at the bank, so what fails is asked again. */
    private Map<String, ChargeReport> ask(List<String> chargeIds) {
        Map<String, ChargeReport> reports = new HashMap<>();
        Deque<String> open = new ArrayDeque<>(chargeIds);
        int fruitless = 0;
        while (!open.isEmpty()) {
            Map<String, CompletableFuture<ChargeReport>> calls = new LinkedHashMap<>();
            while (!open.isEmpty() && calls.size() < window) {
                rate.acquire();
                calls.put(open.getFirst(), bank.fetchCharge(open.removeFirst()));
            }
            int answeredBefore = reports.size();
            String failure = null;
            for (Map.Entry<String, CompletableFuture<ChargeReport>> call : calls.entrySet()) {
                ChargeReport report = call.getValue().join();
                if (report instanceof ChargeReport.Unanswered unanswered) {
                    failure = unanswered.detail();
                    open.addLast(call.getKey());
                } else {
                    reports.put(call.getKey(), report);
                }
            }
            fruitless = reports.size() > answeredBefore ? 0 : fruitless + 1;
            if (fruitless == MOST_FRUITLESS_ROUNDS) {
                throw new IllegalArgumentException("The bank does not answer when asked for a charge: " + failure
                        + ". Nothing was imported. Check BANK_URL and BANK_TOKEN, and run this again. If it never"
                        + " answers this question, add --trust-ids.");
            } else if (failure != null) {
                pause.accept(FIRST_PAUSE.multipliedBy(1L << fruitless));
            }
        }
        return reports;
    }

    private static List<String> idsOf(List<OldCharge> charges) {
        return charges.stream().map(OldCharge::chargeId).toList();
    }
}
