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

import java.util.Map;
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

        assertThat(story.lookUpGets(NOTHING).told()).containsExactly("PaymentCancelled never_charged");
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

        assertThat(story.lookUpsShow(Map.of(1, DECLINED)).permitIsCommitted().next())
                .isEqualTo(NAMES.key(ORDER, 2, 0));
        assertThat(story.sendGets(DECLINED).outcomes())
                .hasSize(3)
                .extracting(Outcome::eventId)
                .doesNotHaveDuplicates();
    }

    @Test
    void aRequestThatIsLateOrRepeatedMeetsNoOtherTransfer() {
        Story story = refunding().operator(CONFIRM_SUCCEEDED, 0, "late").operator(RELEASE, 1, "");
        assertThat(story.payment).isEqualTo(refunding().payment);

        story.sendGets(DECLINED).operator(RETRY_REFUND, 1, "").lookUpsShow(Map.of(1, DECLINED, 2, DECLINED));

        assertThat(story.operator(RETRY_REFUND, 1, "").status()).isEqualTo(Status.REFUND_FAILED);
        assertThat(completed().operator(RETRY_REFUND, 1, "").operator(ASK_AGAIN, 0, "").payment)
                .isEqualTo(completed().payment);
    }

    @Test
    void aRetryFindsAnEarlierTryThatWentThroughAndWaitsWhileItCannotTell() {
        Story story =
                refunding().sendGets(DECLINED).operator(RETRY_REFUND, 1, "").lookUpGets(NOTHING);

        story.lookUpGets(TIME_OUT).lookUpGets(found(PENDING));
        assertThat(story.call().subject().leg()).isEqualTo(1);
        assertThat(story.lookUpGets(found(SUCCEEDED)).told()).endsWith("PaymentRefunded");
        assertThat(story.permits()).isEmpty();
        assertThat(story.history()).contains("other_try: po1:shop:42:refund1 has succeeded");
    }

    @Test
    void aRefundIsTriedOnlySoOften() {
        Story story = refunding().sendGets(DECLINED);
        for (int leg = 1; leg < Transfer.LAST_REFUND; leg++) {
            story.operator(RETRY_REFUND, leg, "").lookUpsShow(Map.of(leg + 1, DECLINED));
        }

        assertThat(story.operator(RETRY_REFUND, Transfer.LAST_REFUND, "").status())
                .isEqualTo(Status.REFUND_FAILED);
        assertThat(story.history()).last().asString().startsWith("action_refused: This refund has failed 8 times");
    }

    @Test
    void aConfirmedChargeCompletesOnceTheBankKnowsItsId() {
        Story story = charging().sendGets(TIME_OUT).operator(CONFIRM_SUCCEEDED, 0, "bank-1");

        assertThat(((BankCall.LookUp) story.call()).claimedId()).isEqualTo("bank-1");
        assertThat(story.lookUpGets(SUCCEEDED).told()).containsExactly("PaymentCompleted");
        assertThat(story.history()).contains("bank_agrees: it has succeeded as bank-1");
    }

    @Test
    void anIdThatTheBankDoesNotBearOutCountsForNothing() {
        Map.of(
                        new BankAnswer.Refused("it_has_another_reference"),
                        "it has another reference",
                        new BankAnswer.Entry("bank-1", 501, "EUR", SUCCEEDED.standing(), null),
                        "it is for another amount or currency",
                        new BankAnswer.Entry("bank-1", 500, "USD", SUCCEEDED.standing(), null),
                        "it is for another amount or currency",
                        PENDING,
                        "it is pending",
                        DECLINED,
                        "it is declined",
                        NOTHING,
                        "it is not under this reference")
                .forEach((answer, why) -> {
                    Story story =
                            charging().operator(CONFIRM_SUCCEEDED, 0, "bank-1").lookUpGets(answer);

                    assertThat(story.told()).isEmpty();
                    assertThat(story.history()).endsWith("bank_disagrees: bank-1: " + why);
                    assertThat(((BankCall.LookUp) story.call()).claimedId()).isNull();
                });
    }

    @Test
    void anIdThatCannotBeCheckedYetHoldsNothingUp() {
        Story story = charging().operator(CONFIRM_SUCCEEDED, 0, "mistyped").lookUpGets(TIME_OUT);

        assertThat(story.sendGets(SUCCEEDED).payment.chargeId()).contains("bank-1");
        assertThat(story.history()).contains("bank_disagrees: it has succeeded as bank-1");
    }

    @Test
    void aConfirmedDeclineTakesAnAnsweredLookUpAfterTheWindowHasEnded() {
        Story story = charging().operator(CONFIRM_DECLINED, 0, "by phone");

        story.after(Story.LIFETIME - 1).lookUpGets(NOTHING).after(1).lookUpGets(TIME_OUT);
        assertThat(story.told()).isEmpty();
        assertThat(story.lookUpGets(NOTHING).told()).containsExactly("PaymentFailed by phone");
        assertThat(story.history()).contains("bank_agrees: no money has moved");
    }

    @Test
    void theBankOverrulesAConfirmedDecline() {
        Story story = charging().operator(CONFIRM_DECLINED, 0, "by phone").after(10 * TIMEOUT);

        story.lookUpGets(found(PENDING)).lookUpGets(TIME_OUT).lookUpGets(found(SUCCEEDED));
        assertThat(story.told()).containsExactly("PaymentCompleted");
        assertThat(story.history()).contains("bank_disagrees: it is pending");
    }

    @Test
    void aPendingPaymentRefusesToBeWrittenOff() {
        Story story = charging().sendGets(PENDING).operator(CONFIRM_DECLINED, 0, "by phone");

        assertThat(story.after(Story.LIFETIME).lookUpGets(NOTHING).told()).isEmpty();
        assertThat(story.history()).last().asString().startsWith("action_refused: The bank says that this is pending");
    }
}
