package dev.payonce.bank.stripe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.bank.Bank;
import dev.payonce.bank.BankContract;
import dev.payonce.bank.StandIn;
import dev.payonce.bank.StandIn.Fault;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.BankTerms;
import dev.payonce.payment.Decision;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Moment;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import dev.payonce.payment.Payment;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.PaymentMachine;
import dev.payonce.payment.State;
import dev.payonce.payment.Status;
import dev.payonce.payment.Step;
import io.dropwizard.util.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The real state machine through the real SDK, on a clock that jumps, with crashes that outlast Stripe's keys. */
class StripePromisesTest {
    private static final long DAY = TimeUnit.DAYS.toMillis(1);
    private static final PaymentIds NAMES = new PaymentIds("shop");
    private static final List<StandIn.Mishap> MISHAPS = List.of(
            Fault.STORED_ERROR_BEFORE,
            Fault.STORED_ERROR_AFTER,
            Fault.STORED_ERROR_LONG_BEFORE,
            Fault.STORED_ERROR_LONG_BEFORE,
            Fault.DROP_BEFORE,
            Fault.DROP_AFTER,
            new StandIn.Response(429, ""));

    private final PaymentMachine machine = new PaymentMachine(NAMES, new BankTerms(30_000, DAY));
    private final Set<Step.Kind> met = EnumSet.noneOf(Step.Kind.class);
    private long now = System.currentTimeMillis();
    private long ownedSince = now;

    @Test
    void noOrderIsChargedOrRefundedTwiceAndEachEndsAsStripeHasIt() throws Exception {
        try (StripeStandIn stripe = new StripeStandIn();
                Bank bank = BankContract.build(
                        new StripeBankFactory(stripe.url(), StripeStandIn.KEY, null), Duration.seconds(30))) {
            for (int seed = 0; seed < 90; seed++) {
                String orderId = "o" + seed;
                String method = List.of("pm_good", "pm_slow", "pm_declined").get(seed % 3);
                boolean paid = !method.equals("pm_declined");
                boolean cancelled = seed % 2 == 0;
                Random faults = new Random(seed * 7919L);
                stripe.suffer(call -> faults.nextInt(3) == 0 ? MISHAPS.get(faults.nextInt(MISHAPS.size())) : null);

                Payment payment = deliver(
                        Payment.unseen(orderId),
                        new OrderEvent.Created("e", orderId, Money.of(1999, "USD"), new Payer("cus_" + seed, method)));
                payment = cancelled ? deliver(payment, new OrderEvent.Cancelled("c", orderId)) : payment;
                payment = seeThrough(payment, bank, stripe, new Random(~seed * 104729L));
                stripe.reconcile();
                stripe.settle(true);

                Status undone = paid ? Status.REFUNDED : Status.CANCELLED;
                Status kept = paid ? Status.COMPLETED : Status.FAILED;
                assertThat(payment.status()).as("%s", payment).isEqualTo(cancelled ? undone : kept);
                assertThat(stripe.succeeded(NAMES.reference(orderId, 0)))
                        .as(orderId)
                        .isEqualTo(paid ? 1 : 0);
                assertThat(stripe.succeeded(NAMES.reference(orderId, 1)))
                        .as(orderId)
                        .isEqualTo(paid && cancelled ? 1 : 0);
                payment.history().forEach(step -> met.add(step.kind()));
            }
        }
        assertThat(met).contains(Step.Kind.ERROR_REPLAYED, Step.Kind.NEW_KEY, Step.Kind.KEY_RENEWED, Step.Kind.PENDING);
    }

    private Payment seeThrough(Payment start, Bank bank, StripeStandIn stripe, Random random) throws Exception {
        Payment payment = start;
        for (int calls = 0; payment.state() instanceof State.Open open; calls++) {
            assertThat(calls).as("%s", payment).isLessThan(300);
            now = Math.max(now, open.transfer().retry().dueAt()) + random.nextInt(30_000);
            BankCall call = machine.nextCall(payment.orderId(), open, now);
            CompletableFuture<BankAnswer> future = new CompletableFuture<>();
            bank.call(call, future::complete);
            BankAnswer answer = future.get(60, TimeUnit.SECONDS);
            stripe.settle(true);
            if (random.nextInt(20) == 0) {
                stripe.reconcile();
            }
            if (random.nextInt(12) == 0) {
                // A crash loses the answer, and the service stays down until Stripe has forgotten every key.
                now += 2 * DAY;
                ownedSince = now;
                stripe.forgetKeys();
            } else {
                payment = apply(machine.decide(payment, call, answer, new Moment(now, ownedSince, true)));
            }
        }
        return payment;
    }

    private Payment deliver(Payment payment, OrderEvent event) {
        return apply(machine.decide(payment, new LedgerInput.Delivery(event, LedgerInput.Origin.LIVE, now), now));
    }

    private Payment apply(Decision decision) {
        Payment payment = decision.payment();
        for (Decision.Effect effect : decision.effects()) {
            if (effect instanceof Decision.Log log) {
                payment = apply(machine.decide(payment, log.input(), now));
            }
        }
        return payment;
    }
}
