package dev.payonce.bank.stripe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.bank.Bank;
import dev.payonce.bank.BankContract;
import dev.payonce.bank.StandIn.Fault;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankAnswer.Entry;
import dev.payonce.payment.BankAnswer.Standing;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.Money;
import dev.payonce.payment.Payer;
import io.dropwizard.util.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Release 0.1.0 stopped at some point of a charge, and the present adapter is given the same key. */
class StripeUpgradeTest {
    // Recorded from the jar of 0.1.0, and never edited.
    private static final String CREATION = "amount=1999&metadata[payonce_reference]=ref&metadata[order_id]=o1"
            + "&automatic_payment_methods[allow_redirects]=never&automatic_payment_methods[enabled]=true"
            + "&currency=usd&payment_method=pm_good&customer=cus_1";
    private static final String CONFIRMATION = "off_session=true&error_on_requires_action=true";
    private static final String CONFIRMATION_KEY = "key-confirm";

    private static final String INTENT = "/v1/payment_intents/pi_0";
    private static final BankCall.Charge CHARGE =
            new BankCall.Charge("o1", "ref", Money.of(1999, "USD"), new Payer("cus_1", "pm_good"));
    private static final Entry PAID = new Entry("pi_0", 1999, "USD", Standing.SUCCEEDED, null);

    private final StripeStandIn stripe = new StripeStandIn();
    private final Bank bank =
            BankContract.build(new StripeBankFactory(stripe.url(), StripeStandIn.KEY, null), Duration.seconds(30));

    @BeforeEach
    void theReleaseHasCreatedTheIntent() throws Exception {
        assertThat(stripe.post("/v1/payment_intents", "key", CREATION).statusCode())
                .isEqualTo(200);
    }

    @AfterEach
    void stop() {
        bank.close();
        stripe.close();
    }

    @Test
    void anIntentThatWasOnlyCreatedIsCharged() throws Exception {
        assertThat(send("key")).isEqualTo(PAID);
        assertThat(stripe.statuses("ref")).containsExactly("succeeded");
    }

    @Test
    void anIntentWhoseConfirmationWasRefusedIsCharged() throws Exception {
        assertThat(confirmAsReleased()).isEqualTo(400);
        assertThat(send("key")).isEqualTo(PAID);
        assertThat(stripe.statuses("ref")).containsExactly("succeeded");
    }

    @Test
    void anIntentWhoseConfirmationGotA500IsChargedOnce() throws Exception {
        stripe.sufferOnce(stripe::movesMoney, Fault.STORED_ERROR_LONG_BEFORE);
        assertThat(confirmAsReleased()).isEqualTo(500);
        assertThat(send("key")).isEqualTo(PAID);
        stripe.reconcile();
        assertThat(stripe.statuses("ref")).containsExactly("succeeded");
    }

    @Test
    void aPaymentThatWaitedForALookUpIsChargedUnderItsNextKey() throws Exception {
        assertThat(confirmAsReleased()).isEqualTo(400);
        assertThat(ask(new BankCall.LookUp(CHARGE, 0))).isEqualTo(new BankAnswer.Found(List.of()));
        assertThat(send("key")).isEqualTo(new BankAnswer.ErrorReplayed());
        assertThat(((Entry) send("next")).standing()).isEqualTo(Standing.SUCCEEDED);
        assertThat(stripe.statuses("ref")).containsExactly("canceled", "succeeded");
    }

    @Test
    void anIntentThatWasCancelledAfterTheRefusalStaysUnpaid() throws Exception {
        assertThat(confirmAsReleased()).isEqualTo(400);
        stripe.post(INTENT + "/cancel", "random", "");
        assertThat(send("key")).isEqualTo(new Entry("pi_0", 1999, "USD", Standing.DECLINED, "canceled"));
        assertThat(stripe.statuses("ref")).containsExactly("canceled");
    }

    /** Stripe itself was never asked, so this must hold too if it is more lenient than its documentation. */
    @Test
    void anIntentThatWasChargedAfterAllIsNotChargedAgain() throws Exception {
        assertThat(stripe.post(INTENT + "/confirm", CONFIRMATION_KEY, "off_session=true")
                        .statusCode())
                .isEqualTo(200);
        assertThat(send("key")).isEqualTo(PAID);
        assertThat(stripe.statuses("ref")).containsExactly("succeeded");
    }

    private int confirmAsReleased() throws Exception {
        return stripe.post(INTENT + "/confirm", CONFIRMATION_KEY, CONFIRMATION).statusCode();
    }

    private BankAnswer send(String key) throws Exception {
        return ask(new BankCall.Send(CHARGE, key, Long.MAX_VALUE));
    }

    private BankAnswer ask(BankCall call) throws Exception {
        CompletableFuture<BankAnswer> answer = new CompletableFuture<>();
        bank.call(call, answer::complete);
        return answer.get(60, TimeUnit.SECONDS);
    }
}
