package dev.payonce.bank.stripe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.common.base.Splitter;
import dev.payonce.bank.Bank;
import dev.payonce.bank.BankFactory;
import dev.payonce.bank.BankIdentity;
import dev.payonce.bank.ChargeReport;
import dev.payonce.bank.FaultContract;
import dev.payonce.bank.StandIn.Call;
import dev.payonce.bank.StandIn.Fault;
import dev.payonce.bank.StandIn.Response;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankAnswer.Entry;
import dev.payonce.payment.BankAnswer.Standing;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.Money;
import dev.payonce.payment.Payer;
import io.dropwizard.util.Duration;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real SDK against a stand-in. */
class StripeBankTest extends FaultContract<StripeStandIn> {
    StripeBankTest() {
        super(new StripeStandIn());
    }

    @Override
    protected boolean fetchesCharges() {
        return true;
    }

    @Override
    protected BankFactory providerAt(URI url) {
        return new StripeBankFactory(url, StripeStandIn.KEY, null);
    }

    @Test
    void requestsKeepTheirParametersAndCarryNoTelemetry() {
        // The SDK reports on a request that had an id, with the next one.
        standIn.sufferOnce(
                call -> true, new Response(503, "", Map.of("Request-Id", "req_1", "Stripe-Should-Retry", "true")));
        BankCall call = new BankCall.Send(new BankCall.Charge("o1", "ref", PRICE, goodPayer()), "key", Long.MAX_VALUE);
        assertThat(ask(bank, call)).isEqualTo(new BankAnswer.Unknown("HTTP 503"));
        List<Call> calls = callsOf(() -> ask(bank, call));

        assertThat(calls)
                .extracting(sent -> sent.headers().get("Idempotency-Key"))
                .containsExactly("key", "key-confirm2");
        assertThat(calls)
                .allSatisfy(sent -> assertThat(sent.headers().names()).noneMatch(name -> name.startsWith("X-Stripe")));
        assertThat(Splitter.on('&').split(calls.get(0).body()))
                .containsExactlyInAnyOrder(
                        "amount=1999",
                        "currency=usd",
                        "customer=cus_1",
                        "payment_method=pm_good",
                        "automatic_payment_methods[enabled]=true",
                        "automatic_payment_methods[allow_redirects]=never",
                        "metadata[payonce_reference]=ref",
                        "metadata[order_id]=o1");
        assertThat(calls.get(1).body()).isEqualTo("off_session=true");
    }

    @ParameterizedTest
    @CsvSource({
        "1999, USD, 1999",
        "500, JPY, 500",
        "500000, VND, 500000",
        "5, ISK, 500",
        "5, UGX, 500",
        "50000, MGA, 500",
        "5120, KWD, 5120",
        "1045, HUF, 1045"
    })
    void amountsAreInStripesUnitsThereAndOursHere(long minor, String currency, long stripes) {
        BankCall.Charge charge = charge(Money.of(minor, currency), goodPayer());
        List<Call> calls = callsOf(() ->
                assertThat(((Entry) send(refundOf(charge), 0)).amount()).isEqualTo(minor));
        assertThat(List.of(calls.get(0), calls.get(2)))
                .allSatisfy(
                        call -> assertThat(Splitter.on('&').split(call.body())).contains("amount=" + stripes));
        assertThat(((BankAnswer.Found) lookUp(charge)).entries())
                .extracting(Entry::amount)
                .containsExactly(minor);
    }

    @ParameterizedTest
    @CsvSource({
        "1999, USD, , pm_good, no_customer_id",
        "1999, USD, cus_1, , no_payment_method",
        "1999, USD, cus_missing, pm_good, no_such_customer",
        "5124, KWD, cus_1, pm_good, amount_too_precise",
        "50001, MGA, cus_1, pm_good, amount_too_precise",
        "100000000, USD, cus_1, pm_good, amount_too_large",
        "9223372036854775807, ISK, cus_1, pm_good, amount_too_large"
    })
    void anOrderThatStripeCannotTakeFailsWithItsReason(
            long minor, String currency, String customer, String method, String reason) {
        BankCall.Charge charge = charge(Money.of(minor, currency), new Payer(customer, method));
        assertThat(send(charge, 0)).isEqualTo(new BankAnswer.Refused(reason));
        assertThat(lookUp(charge)).isEqualTo(NOTHING);
    }

    @ParameterizedTest
    @CsvSource({
        "pm_declined, generic_decline",
        "pm_3ds, authentication_required",
        "pm_action, authentication_required",
        "pm_detached, invalid_payment_method"
    })
    void anIntentIsADeclineOnlyOnceItIsCancelled(String method, String reason) {
        BankCall.Charge charge = charge(PRICE, new Payer("cus_1", method));
        standIn.sufferOnce(call -> call.path().endsWith("/cancel"), Fault.STORED_ERROR_BEFORE);
        assertThat(send(charge, 0)).isInstanceOf(BankAnswer.Unknown.class);

        assertThat((Entry) send(charge, 0))
                .extracting(Entry::standing, Entry::reason)
                .containsExactly(Standing.DECLINED, reason);
        assertThat(standIn.statuses(charge.reference())).containsExactly("canceled");
        assertThat(standings(charge)).containsExactly(Standing.DECLINED);
    }

    @Test
    void moneyThatIsOnlyHeldIsPending() {
        assertThat(((Entry) send(charge(PRICE, new Payer("cus_1", "pm_held")), 0)).standing())
                .isEqualTo(Standing.PENDING);
    }

    @Test
    void aChargeThatStripeCompletesLongAfterIts500CannotBeASecond() {
        BankCall.Charge charge = charge(PRICE, goodPayer());
        standIn.sufferOnce(standIn::movesMoney, Fault.STORED_ERROR_LONG_BEFORE);
        send(charge, 0);
        assertThat(lookUp(charge)).isEqualTo(NOTHING);
        send(charge, 1);
        standIn.reconcile();
        assertThat(standIn.statuses(charge.reference())).containsExactly("canceled", "succeeded");
    }

    @Test
    void aConfirmationThatBeatsTheCancellationIsReported() {
        BankCall.Charge charge = charge(PRICE, goodPayer());
        standIn.sufferOnce(standIn::movesMoney, Fault.STORED_ERROR_LONG_BEFORE);
        send(charge, 0);
        standIn.suffer(call -> {
            if (call.path().endsWith("/cancel")) {
                standIn.reconcile();
            }
            return null;
        });
        assertThat(standings(charge)).containsExactly(Standing.SUCCEEDED);
    }

    @Test
    void aKeyWhoseIntentWasAbandonedIsSpent() {
        BankCall.Charge charge = charge(PRICE, goodPayer());
        standIn.sufferOnce(standIn::movesMoney, Fault.DROP_BEFORE);
        send(charge, 0);
        assertThat(lookUp(charge)).isEqualTo(NOTHING);
        assertThat(send(charge, 0)).isEqualTo(new BankAnswer.ErrorReplayed());
    }

    @Test
    void aLookUpReadsEveryPageAndNeverTheLaggingSearch() {
        BankCall.Charge charge = charge(PRICE, new Payer("cus_regular", "pm_good"));
        send(charge, 0);
        standIn.addIntents("cus_regular", 250);
        assertThat(callsOf(() -> assertThat(standings(charge)).containsExactly(Standing.SUCCEEDED)))
                .extracting(Call::path)
                .containsExactly("/v1/payment_intents", "/v1/payment_intents", "/v1/payment_intents");

        standIn.sufferOnce(call -> call.query().contains("starting_after"), Fault.STORED_ERROR_BEFORE);
        assertThat(lookUp(charge)).isInstanceOf(BankAnswer.Unknown.class);
    }

    @Test
    void aRefundMayBePendingAndThenFail() {
        BankCall.Refund refund = refundOf(charge(PRICE, new Payer("cus_1", "pm_slow_refund")));
        assertThat(((Entry) send(refund, 0)).standing()).isEqualTo(Standing.PENDING);
        assertThat(send(refund, 1)).isEqualTo(new BankAnswer.Refused("charge_already_refunded"));
        standIn.settle(false);
        assertThat(((BankAnswer.Found) lookUp(refund)).entries())
                .extracting(Entry::reason)
                .containsExactly("expired_or_canceled_card");
    }

    @Test
    void ourOwnSetUpFailsNoOrderAndTheKeyIsNeverQuoted() {
        BankCall.Charge live = charge(PRICE, new Payer("cus_live", "pm_good"));
        assertThat(List.of(send(live, 0), lookUp(live))).hasOnlyElementsOfType(BankAnswer.NotExecuted.class);

        BankFactory revoked = new StripeBankFactory(standIn.url(), "sk_test_revoked", null);
        try (Bank stranger = build(revoked, Duration.seconds(30))) {
            BankAnswer answer = ask(stranger, sending(charge(PRICE, goodPayer()), 0));
            assertThat(answer).isInstanceOf(BankAnswer.NotExecuted.class);
            assertThat(answer + " " + revoked).doesNotContain("revoked");
        }

        standIn.sufferOnce(standIn::movesMoney, StripeStandIn.invalid("testmode_charges_only", null, ""));
        assertThat(send(charge(PRICE, goodPayer()), 0)).isInstanceOf(BankAnswer.NotExecuted.class);
    }

    @ParameterizedTest
    @CsvSource({
        "parameter_unknown, payment_method",
        "parameter_missing, amount",
        "payment_method_unactivated, ",
        "balance_insufficient, ",
        ", return_url"
    })
    void anErrorAboutTheAccountOrOurRequestsFailsNoOrder(String code, String param) {
        for (String path : List.of("/payment_intents", "/confirm", "/refunds")) {
            BankCall.Charge charge = charge(PRICE, goodPayer());
            BankCall.Subject subject = path.equals("/refunds") ? refundOf(charge) : charge;
            standIn.sufferOnce(call -> call.path().endsWith(path), StripeStandIn.invalid(code, param, ""));
            assertThat(send(subject, 0)).isInstanceOf(BankAnswer.NotExecuted.class);
            assertThat(((Entry) send(subject, 0)).standing()).isEqualTo(Standing.SUCCEEDED);
        }
    }

    @Test
    void anOrderWhosePaymentMethodWasNotActivatedIsChargedOnceItIs() {
        BankCall.Charge charge = charge(PRICE, new Payer("cus_1", "pm_unactivated"));
        assertThat(send(charge, 0)).isInstanceOf(BankAnswer.NotExecuted.class);
        assertThat(send(charge, 0)).isEqualTo(new BankAnswer.ErrorReplayed());
        assertThat(lookUp(charge)).isEqualTo(NOTHING);

        standIn.activated = true;
        send(charge, 1);
        assertThat(standIn.statuses(charge.reference())).containsExactly("canceled", "succeeded");
    }

    @Test
    void anErrorThatCouldBeAboutAnythingIsARefusalAndNoDecline() {
        BankCall.Charge charge = charge(PRICE, goodPayer());
        standIn.sufferOnce(standIn::movesMoney, StripeStandIn.invalid("newly_invented", null, ""));
        assertThat(send(charge, 0)).isEqualTo(new BankAnswer.Refused("newly_invented"));
        assertThat(lookUp(charge)).isEqualTo(NOTHING);
    }

    @Test
    void aLookUpReadsOnPastADeclineAndNeedsNoPaymentMethod() {
        BankCall.Charge paid = charge(PRICE, new Payer("cus_twice", "pm_good"));
        send(paid, 0);
        standIn.addIntents("cus_twice", 150);
        send(new BankCall.Charge(paid.orderId(), paid.reference(), PRICE, new Payer("cus_twice", "pm_declined")), 1);

        assertThat(standings(
                        new BankCall.Charge(paid.orderId(), paid.reference(), PRICE, new Payer("cus_twice", null))))
                .containsExactly(Standing.DECLINED, Standing.SUCCEEDED);
    }

    @Test
    void anotherSystemsIntentIsFetchedAndLeftAsItIs() throws Exception {
        String created = standIn.post("/v1/payment_intents", "theirs", "amount=500&currency=isk&customer=cus_1")
                .body();
        String id = new JsonObject(created).getString("id");

        assertThat(callsOf(() -> assertThat(bank.fetchCharge(id).join())
                        .isEqualTo(new ChargeReport.Known(id, null, 5, "ISK", Standing.PENDING))))
                .noneMatch(Call::posts);
        assertThat(bank.fetchCharge("ch_1").join()).isInstanceOf(ChargeReport.CannotTell.class);
    }

    @Test
    void theBankIsTheKeysModeAndItsAccountIfTheKeyMayReadThat() throws Exception {
        assertThat(identify(provider())).isEqualTo(new BankIdentity("stripe", "acct_1", BankIdentity.Mode.TEST));

        standIn.suffer(call -> new Response(403, "{\"error\":{\"type\":\"invalid_request_error\"}}"));
        assertThat(identify(new StripeBankFactory(standIn.url(), "rk_live_narrow", null)))
                .isEqualTo(new BankIdentity("stripe", null, BankIdentity.Mode.LIVE));

        standIn.suffer(call -> new Response(503, ""));
        assertThatIOException().isThrownBy(() -> identify(provider())).withMessageContaining("HTTP 503");
    }

    private List<Call> callsOf(Runnable action) {
        int before = standIn.calls().size();
        action.run();
        return standIn.calls().stream().skip(before).toList();
    }
}
