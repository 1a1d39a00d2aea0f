package dev.payonce.payment;

import static dev.payonce.payment.Story.LIFETIME;
import static dev.payonce.payment.Story.NOTHING;
import static dev.payonce.payment.Story.ORDER;
import static dev.payonce.payment.Story.PRICE;
import static dev.payonce.payment.Story.REFUSAL;
import static dev.payonce.payment.Story.START;
import static dev.payonce.payment.Story.SUCCEEDED;
import static dev.payonce.payment.Story.TERMS;
import static dev.payonce.payment.Story.TIMEOUT;
import static dev.payonce.payment.Story.creation;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A window is opened under one owner's settings, and seen through under another's. */
class ChangedSettingsTest {
    private static final long HOUR = 3_600_000;

    @Test
    void aLongerLifetimeDoesNotProlongAWindow() {
        Story story = ordered().takenOverWith(new BankTerms(TIMEOUT, 2 * LIFETIME));

        assertThat(sendBy(story)).isEqualTo(START + LIFETIME - 3 * TIMEOUT);
    }

    @Test
    void aShorterLifetimeStopsSendingSoonerButRenewsOnlyAtTheLoggedEnd() {
        BankTerms shorter = new BankTerms(TIMEOUT, LIFETIME / 2);
        Story story = ordered().takenOverWith(shorter);

        assertThat(sendBy(story)).isEqualTo(START + LIFETIME / 2 - 3 * TIMEOUT);
        assertThat(story.after(LIFETIME - 1).lookUpGets(NOTHING).permits()).isEmpty();
        assertThat(story.after(1).lookUpGets(NOTHING).permits())
                .containsExactly(new LedgerInput.Permit(ORDER, 0, 0, START + LIFETIME, shorter));
    }

    @Test
    void aSlowerCallMustStillLandByTheLoggedEnd() {
        Story story = ordered().takenOverWith(new BankTerms(10 * TIMEOUT, 2 * LIFETIME));

        assertThat(sendBy(story)).isEqualTo(START + LIFETIME - 30 * TIMEOUT);
    }

    @Test
    void aShorterTimeOutStillWaitsForThePreviousOwnersCalls() {
        Story story =
                ordered().takenOverWith(new BankTerms(TIMEOUT / 10, LIFETIME)).sendGets(REFUSAL);

        assertThat(story.after(2 * TIMEOUT - 1).lookUpGets(NOTHING).told()).isEmpty();
        assertThat(story.after(1).lookUpGets(NOTHING).told()).containsExactly("PaymentFailed bad card");
    }

    @Test
    void aCancellationKeepsItsOwnTermsWhileItWaitsForTheCharge() {
        OrderEvent cancelled = new OrderEvent.Cancelled("cancel", ORDER);
        Story story = ordered()
                .gets(new LedgerInput.Delivery(cancelled, LedgerInput.Origin.LIVE, START)
                        .under(new BankTerms(TIMEOUT, 9 * TIMEOUT)));

        assertThat(sendBy(story.sendGets(SUCCEEDED))).isEqualTo(START + 6 * TIMEOUT);
    }

    @Test
    void aWriteOffAllowsForTheFormerDefaultWhereNoTermsWereLogged() {
        Story story = Story.charging().takenOverWith(new BankTerms(TIMEOUT, HOUR));
        story.operator(LedgerInput.Action.CONFIRM_DECLINED, 0, "by phone");

        assertThat(story.after(24 * HOUR - 1).lookUpGets(NOTHING).told()).isEmpty();
        assertThat(story.after(1).lookUpGets(NOTHING).told()).containsExactly("PaymentFailed by phone");
    }

    private static Story ordered() {
        return new Story()
                .gets(new LedgerInput.Delivery(creation("create", PRICE), LedgerInput.Origin.LIVE, START).under(TERMS));
    }

    private static long sendBy(Story story) {
        return ((BankCall.Send) story.call()).sendBy();
    }
}
