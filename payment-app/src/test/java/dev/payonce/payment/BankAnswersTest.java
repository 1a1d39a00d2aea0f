package dev.payonce.payment;

import static dev.payonce.payment.Story.DECLINED;
import static dev.payonce.payment.Story.LIFETIME;
import static dev.payonce.payment.Story.NAMES;
import static dev.payonce.payment.Story.NOTHING;
import static dev.payonce.payment.Story.ORDER;
import static dev.payonce.payment.Story.PENDING;
import static dev.payonce.payment.Story.PRICE;
import static dev.payonce.payment.Story.REFUSAL;
import static dev.payonce.payment.Story.REPLAYED_ERROR;
import static dev.payonce.payment.Story.START;
import static dev.payonce.payment.Story.SUCCEEDED;
import static dev.payonce.payment.Story.TIMEOUT;
import static dev.payonce.payment.Story.TIME_OUT;
import static dev.payonce.payment.Story.charging;
import static dev.payonce.payment.Story.completed;
import static dev.payonce.payment.Story.found;
import static dev.payonce.payment.Story.refunding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.BankAnswer.Entry;
import dev.payonce.payment.BankAnswer.Standing;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BankAnswersTest {
    private static final String FIRST_KEY = NAMES.key(ORDER, 0, 0);
    private static final Entry OTHER_AMOUNT = new Entry("theirs", 499, "EUR", Standing.SUCCEEDED, null);

    @Test
    void aChargeIsToldWithTheBanksId() {
        Story story = charging().after(7).sendGets(SUCCEEDED);

        Outcome.Type type = Outcome.Type.PAYMENT_COMPLETED;
        assertThat(story.status()).isEqualTo(Status.COMPLETED);
        assertThat(story.outcomes())
                .containsExactly(new Outcome(
                        type, NAMES.outcomeId(ORDER, type, 0), "create", ORDER, PRICE, "bank-1", null, START + 7));
    }

    @Test
    void aDeclineIsToldWithItsReasonIfItHasOne() {
        Story story = charging().sendGets(DECLINED);

        assertThat(story.told()).containsExactly("PaymentFailed no_funds");
        assertThat(story.payment.chargeId()).hasValue("bank-1");
        assertThat(charging()
                        .sendGets(new Entry("b", 500, "eur", Standing.DECLINED, null))
                        .told())
                .containsExactly("PaymentFailed declined");
    }

    @Test
    void aPendingChargeIsAskedAfterAndNeverSentAgainHoweverLongItTakes() {
        Story story = charging().sendGets(PENDING);
        assertThat(story.status()).isEqualTo(Status.CHARGING);
        assertThat(story.dueIn()).isPositive();

        story.lookUpGets(TIME_OUT).after(2 * LIFETIME).lookUpGets(NOTHING).lookUpGets(found(PENDING));
        assertThat(story.permits()).isEmpty();

        assertThat(story.lookUpGets(found(DECLINED)).told()).containsExactly("PaymentFailed no_funds");
    }

    @Test
    void aLostAnswerIsUnknownSoTheSameKeyIsSentAgainAndThenTheReferenceLookedUp() {
        Story story = charging().sendGets(TIME_OUT);
        assertThat(story.status()).isEqualTo(Status.UNKNOWN);
        assertThat(story.told()).isEmpty();
        assertThat(story.dueIn()).isBetween(1L, TIMEOUT);
        assertThat(story.next()).isEqualTo(FIRST_KEY);

        story.sendGets(TIME_OUT).lookUpGets(found(SUCCEEDED));

        assertThat(story.history()).containsExactly("ordered", "no_answer: time-out", "completed");
    }

    @Test
    void aKeyInUseIsSentAgainLater() {
        Story story = charging().sendGets(new BankAnswer.KeyInUse());

        assertThat(story.status()).isEqualTo(Status.UNKNOWN);
        assertThat(story.next()).isEqualTo(FIRST_KEY);
        assertThat(story.history()).endsWith("no_answer: an earlier call is still at work");
    }

    @Test
    void aThrottledCallWaitsAsLongAsItIsToldUpToAnHour() {
        Story story = charging().sendGets(new BankAnswer.Throttled(5_000));
        assertThat(story.status()).isEqualTo(Status.CHARGING);
        assertThat(story.dueIn()).isBetween(5_001L, 6_000L);
        assertThat(story.next()).isEqualTo(FIRST_KEY);

        assertThat(story.sendGets(new BankAnswer.Throttled(Long.MAX_VALUE)).dueIn())
                .isBetween(3_600_001L, 3_601_000L);
    }

    @Test
    void aWrongSetUpFailsNoOrderAndSaysNothingOfEarlierCalls() {
        BankAnswer unauthorised = new BankAnswer.NotExecuted("HTTP 401");
        Story story = charging().sendGets(unauthorised).sendGets(unauthorised);

        assertThat(story.status()).isEqualTo(Status.CHARGING);
        assertThat(story.history()).containsExactly("ordered", "not_executed: HTTP 401");
        assertThat(story.sendGets(TIME_OUT).sendGets(unauthorised).status()).isEqualTo(Status.UNKNOWN);
    }

    @Test
    void aRefusalIsFinalOnlyOnceAnOldOwnersCallJustBeforeItWouldShow() {
        Story story = charging().sendGets(REFUSAL);
        assertThat(story.dueIn()).isZero();

        story.after(2 * TIMEOUT - 1).lookUpGets(NOTHING);
        assertThat(story.told()).isEmpty();
        assertThat(story.dueIn()).isOne();

        story.after(1).lookUpGets(TIME_OUT).lookUpGets(NOTHING);
        assertThat(story.told()).containsExactly("PaymentFailed bad card");
        assertThat(story.history()).contains("request_refused: bad card");
    }

    @Test
    void aRefusalThatDoesNotStandIsSentAgainHoweverLongAgoItCame() {
        Story soon = charging().sendGets(REFUSAL);
        Story late = charging().sendGets(REFUSAL).after(2 * LIFETIME);
        soon.refusalStands = false;
        late.refusalStands = false;

        assertThat(soon.after(2 * TIMEOUT).lookUpGets(NOTHING).next()).isEqualTo(FIRST_KEY);
        assertThat(late.lookUpGets(NOTHING).next()).isEqualTo("look-up");
        assertThat(late.permitIsCommitted().sendGets(SUCCEEDED).told()).containsExactly("PaymentCompleted");
    }

    @Test
    void aSecondSuccessIsNotedInTheHistoryButOneListedTwiceIsNot() {
        Entry second = new Entry("bank-2", 500, "EUR", Standing.SUCCEEDED, null);

        assertThat(charging()
                        .sendGets(PENDING)
                        .lookUpGets(found(SUCCEEDED, second))
                        .history())
                .endsWith("foreign_entry: 2 successes under one reference: bank-1, bank-2", "completed");
        assertThat(charging()
                        .sendGets(PENDING)
                        .lookUpGets(found(SUCCEEDED, SUCCEEDED))
                        .history())
                .containsExactly("ordered", "pending", "completed");
    }

    @Test
    void aRefusalAfterAnEarlierCallChargedEndsAsCompleted() {
        Story story = charging().sendGets(TIME_OUT).sendGets(REFUSAL).lookUpGets(found(SUCCEEDED));

        assertThat(story.told()).containsExactly("PaymentCompleted");
    }

    @Test
    void aKeyWithAnotherBodyOrAnAnswerAboutOtherMoneyLeadsToALookUp() {
        Story conflict = charging().sendGets(new BankAnswer.KeyConflict());
        Story misfit = charging().sendGets(OTHER_AMOUNT);

        assertThat(List.of(conflict.next(), misfit.next())).containsOnly("look-up");
        assertThat(conflict.history()).endsWith("no_answer: the bank knows the key with another body");
        assertThat(misfit.history()).endsWith("no_answer: the answer does not fit the request");
    }

    static Stream<Entry> aStrangersEntryIsNotReportedAndStopsAllSending() {
        return Stream.of(OTHER_AMOUNT, new Entry("theirs", 500, "USD", Standing.PENDING, null));
    }

    @ParameterizedTest
    @MethodSource
    void aStrangersEntryIsNotReportedAndStopsAllSending(Entry theirs) {
        Story story = charging().sendGets(new BankAnswer.KeyConflict()).lookUpGets(found(theirs));
        assertThat(story.history()).endsWith("foreign_entry");

        assertThat(story.lookUpGets(TIME_OUT).next()).isEqualTo("look-up");
        story.after(2 * LIFETIME).lookUpGets(found(theirs));

        assertThat(story.status()).isEqualTo(Status.UNKNOWN);
        assertThat(story.permits()).isEmpty();
    }

    @Test
    void sendingResumesWhenAStrangersEntryIsDeclined() {
        Story story = charging()
                .sendGets(new BankAnswer.KeyConflict())
                .lookUpGets(found(new Entry("theirs", 499, "EUR", Standing.PENDING, null)))
                .lookUpGets(found(new Entry("theirs", 499, "EUR", Standing.DECLINED, null)));

        assertThat(story.next()).isEqualTo(FIRST_KEY);
    }

    @Test
    void aStrangersEntryDoesNotMakeUsForgetOurOwnPendingOne() {
        Story story =
                charging().sendGets(PENDING).lookUpGets(found(OTHER_AMOUNT)).lookUpGets(NOTHING);

        assertThat(story.next()).isEqualTo("look-up");
    }

    @Test
    void ofSeveralEntriesTheOneThatMovedMoneyCounts() {
        Story story = charging().sendGets(REPLAYED_ERROR).lookUpGets(found(DECLINED, OTHER_AMOUNT, SUCCEEDED, PENDING));

        assertThat(story.told()).containsExactly("PaymentCompleted");
    }

    @Test
    void aLateAnswerAboutTheChargeIsNotTakenForTheRefunds() {
        BankCall charge = charging().call();

        assertThat(refunding().answers(charge, SUCCEEDED).status()).isEqualTo(Status.REFUNDING);
        assertThat(completed().answers(charge, DECLINED).told()).containsExactly("PaymentCompleted");
    }
}
