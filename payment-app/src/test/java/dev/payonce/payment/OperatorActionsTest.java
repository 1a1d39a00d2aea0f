package dev.payonce.payment;

import static dev.payonce.payment.LedgerInput.Action.ASK_AGAIN;
import static dev.payonce.payment.LedgerInput.Action.CONFIRM_DECLINED;
import static dev.payonce.payment.LedgerInput.Action.CONFIRM_SUCCEEDED;
import static dev.payonce.payment.LedgerInput.Action.RELEASE;
import static dev.payonce.payment.LedgerInput.Action.RETRY_REFUND;
import static dev.payonce.payment.LedgerInput.Origin.BEFORE_CHARGE_FROM;
import static dev.payonce.payment.LedgerInput.Origin.SNAPSHOT;
import static dev.payonce.payment.Story.DECLINED;
import static dev.payonce.payment.Story.NAMES;
import static dev.payonce.payment.Story.NOTHING;
import static dev.payonce.payment.Story.ORDER;
import static dev.payonce.payment.Story.PENDING;
import static dev.payonce.payment.Story.SUCCEEDED;
import static dev.payonce.payment.Story.TIMEOUT;
import static dev.payonce.payment.Story.TIME_OUT;
import static dev.payonce.payment.Story.charging;
import static dev.payonce.payment.Story.completed;
import static dev.payonce.payment.Story.found;
import static dev.payonce.payment.Story.refunding;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OperatorActionsTest {
    @Test
    void aReleasedOrderIsLookedUpBeforeItIsCharged() {
        Story story = new Story().created(SNAPSHOT).operator(RELEASE, 0, "");

        story.lookUpGets(NOTHING).permitIsCommitted().sendGets(SUCCEEDED);

        assertThat(story.told()).containsExactly("PaymentCompleted");
        assertThat(story.history()).contains("operator: release");
    }

    @Test
    void aReleasedOrderThatWasCancelledIsNeverCharged() {
        Story story = new Story()
                .cancelled(BEFORE_CHARGE_FROM)
                .created(BEFORE_CHARGE_FROM)
                .operator(RELEASE, 0, "");

        assertThat(story.told()).containsExactly("PaymentCancelled never_charged");
        assertThat(story.deadLetters()).isEmpty();
    }

    @Test
    void askingAgainLooksUpAtOnce() {
        Story story = charging().sendGets(new BankAnswer.Throttled(60_000)).operator(ASK_AGAIN, 0, "");

        assertThat(story.next()).isEqualTo("look-up");
        assertThat(story.dueIn()).isZero();
    }

    @Test
    void aRetriedRefundHasItsOwnKeyWindowAndOutcome() {
        Story story = refunding().sendGets(DECLINED).operator(RETRY_REFUND, 1, "");

        assertThat(story.lookUpGets(NOTHING).permitIsCommitted().next()).isEqualTo(NAMES.key(ORDER, 2, 0));
        assertThat(story.sendGets(DECLINED).outcomes())
                .hasSize(3)
                .extracting(Outcome::eventId)
                .doesNotHaveDuplicates();
    }

    @Test
    void aRequestThatIsLateOrRepeatedMeetsNoOtherTransfer() {
        Story story = refunding().operator(CONFIRM_SUCCEEDED, 0, "late").operator(RELEASE, 1, "");
        assertThat(story.payment).isEqualTo(refunding().payment);

        story.sendGets(DECLINED).operator(RETRY_REFUND, 1, "").lookUpGets(found(DECLINED));

        assertThat(story.operator(RETRY_REFUND, 1, "").status()).isEqualTo(Status.REFUND_FAILED);
        assertThat(completed().operator(RETRY_REFUND, 1, "").operator(ASK_AGAIN, 0, "").payment)
                .isEqualTo(completed().payment);
    }

    @Test
    void aConfirmedChargeCompletesWithTheIdThatWasGiven() {
        Story story = charging().sendGets(TIME_OUT).operator(CONFIRM_SUCCEEDED, 0, "by-phone");

        assertThat(story.outcomes())
                .singleElement()
                .extracting(Outcome::chargeId)
                .isEqualTo("by-phone");
    }

    @Test
    void aConfirmedDeclineStopsSendingAndWaitsForCallsOnTheirWay() {
        Story story = charging().operator(CONFIRM_DECLINED, 0, "by phone");

        story.after(2 * TIMEOUT - 1).lookUpGets(NOTHING).lookUpGets(TIME_OUT);
        assertThat(story.told()).isEmpty();

        assertThat(story.after(1).lookUpGets(TIME_OUT).told()).containsExactly("PaymentFailed by phone");
    }

    @Test
    void aCallThatWasOpenDuringTheConfirmationProlongsTheWait() {
        Story story = charging();
        BankCall open = story.call();
        story.operator(CONFIRM_DECLINED, 0, "by phone").after(TIMEOUT).answers(open, TIME_OUT);

        assertThat(story.after(2 * TIMEOUT - 1).lookUpGets(NOTHING).told()).isEmpty();
        assertThat(story.after(1).lookUpGets(NOTHING).told()).containsExactly("PaymentFailed by phone");
    }

    @Test
    void theBankOverrulesAConfirmedDecline() {
        Story story = charging().operator(CONFIRM_DECLINED, 0, "by phone").after(10 * TIMEOUT);

        story.lookUpGets(found(PENDING)).lookUpGets(TIME_OUT).lookUpGets(found(SUCCEEDED));

        assertThat(story.told()).containsExactly("PaymentCompleted");
    }
}
