package dev.payonce.bank.stripe;

import static org.assertj.core.api.Assertions.assertThat;

import com.stripe.StripeClient;
import com.stripe.exception.StripeException;
import com.stripe.param.PaymentMethodAttachParams;
import com.stripe.service.V1Services;
import dev.payonce.bank.BankContract;
import dev.payonce.bank.BankFactory;
import dev.payonce.payment.Payer;

/** The contract against Stripe itself. No build runs a class of this name unless it is asked to: see stripe.md. */
class StripeSandboxCheck extends BankContract {
    @Override
    protected boolean fetchesCharges() {
        return true;
    }

    @Override
    protected BankFactory provider() {
        return new StripeBankFactory(null, testKey(), null);
    }

    @Override
    protected Payer goodPayer() throws StripeException {
        return customerWith("pm_card_visa");
    }

    @Override
    protected Payer declinedPayer() throws StripeException {
        return customerWith("pm_card_chargeCustomerFail");
    }

    private static Payer customerWith(String testCard) throws StripeException {
        V1Services stripe = new StripeClient(testKey()).v1();
        String customer = stripe.customers().create().getId();
        PaymentMethodAttachParams owner =
                PaymentMethodAttachParams.builder().setCustomer(customer).build();
        return new Payer(
                customer, stripe.paymentMethods().attach(testCard, owner).getId());
    }

    private static String testKey() {
        String key = String.valueOf(System.getenv("STRIPE_TEST_KEY"));
        assertThat(key.startsWith("sk_test_"))
                .as("STRIPE_TEST_KEY holds a test key, sk_test_…")
                .isTrue();
        return key;
    }
}
