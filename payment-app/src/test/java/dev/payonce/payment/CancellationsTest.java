package dev.payonce.payment;

import static dev.payonce.payment.LedgerInput.Origin.BEFORE_CHARGE_FROM;
import static dev.payonce.payment.Story.DECLINED;
import static dev.payonce.payment.Story.NAMES;
import static dev.payonce.payment.Story.ORDER;
import static dev.payonce.payment.Story.PRICE;
import static dev.payonce.payment.Story.SUCCEEDED;
import static dev.payonce.payment.Story.TIME_OUT;
import static dev.payonce.payment.Story.charging;
import static dev.payonce.payment.Story.creation;
import static dev.payonce.payment.Story.refunding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.BankAnswer.Entry;
import dev.payonce.payment.BankAnswer.Standing;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CancellationsTest {
    @Test
    void oneThatOvertakesItsOrderIsRememberedAndTheOrderNeverCharged() {
        Story story = new Story().cancelled().created();

        assertThat(story.status()).isEqualTo(Status.CANCELLED);
        assertThat(story.told()).containsExactly("PaymentCancelled unknown_order");
        assertThat(story.outcomes().get(0).amount()).isNull();
        assertThat(story.history()).containsExactly("cancel_requested", "cancelled: unknown_order");
    }

    @Test
    void anOpenChargeIsSeenThroughAndThenRefundedEvenIfWeNeverSentIt() {
        Story story = charging().cancelled();
        assertThat(story.told()).isEmpty();

        story.sendGets(SUCCEEDED).sendGets(SUCCEEDED);

        assertThat(story.told()).containsExactly("PaymentCompleted", "PaymentRefunded");
        assertThat(story.outcomes()).extracting(Outcome::causedBy).containsExactly("create", "cancel");
        assertThat(story.history()).containsExactly("ordered", "cancel_requested", "completed", "refunded");
    }

    @Test
    void anUnknownChargeThatTurnsOutDeclinedIsToldAsFailedAndThenCancelled() {
        Story story = charging().sendGets(TIME_OUT).cancelled().sendGets(DECLINED);

        assertThat(story.told()).containsExactly("PaymentFailed no_funds", "PaymentCancelled charge_failed");
    }

    @Test
    void aCompletedOrderIsRefundedInFullUnderAKeyOfItsOwn() {
        Story story = refunding();
        assertThat(story.status()).isEqualTo(Status.REFUNDING);
        assertThat(story.payment.chargeId()).hasValue("bank-1");
        assertThat(story.payment.transfer().orElseThrow().isRefund()).isTrue();
        assertThat(story.next()).isEqualTo(NAMES.key(ORDER, 1, 0));
        assertThat(story.call().subject())
                .isEqualTo(new BankCall.Refund(ORDER, 1, "po1:shop:42:refund1", PRICE, "bank-1"));

        story.sendGets(new Entry("refund-1", 500, null, Standing.SUCCEEDED, null));

        assertThat(story.status()).isEqualTo(Status.REFUNDED);
        assertThat(story.outcomes().get(1).chargeId()).isEqualTo("bank-1");
        assertThat(story.history()).containsExactly("ordered", "completed", "cancel_requested", "refunded");
    }

    @Test
    void aDeclinedRefundIsTold() {
        Story story = refunding().sendGets(DECLINED);

        assertThat(story.status()).isEqualTo(Status.REFUND_FAILED);
        assertThat(story.told()).containsExactly("PaymentCompleted", "RefundFailed no_funds");
        assertThat(story.outcomes().get(1).chargeId()).isEqualTo("bank-1");
    }

    @Test
    void aFreeOrderIsCancelledWithNoCall() {
        Story story = new Story().gets(creation("create", Money.of(0, "EUR"))).cancelled();

        assertThat(story.told()).containsExactly("PaymentCompleted", "PaymentCancelled free_order");
    }

    @Test
    void aFailedOrderIsCancelledWithNoCall() {
        Story story = charging().sendGets(DECLINED).cancelled();

        assertThat(story.status()).isEqualTo(Status.CANCELLED);
        assertThat(story.history()).endsWith("cancel_requested", "cancelled: charge_failed");
    }

    static Stream<Story> aSecondCancellationChangesNothing() {
        return Stream.of(
                new Story().cancelled(),
                charging().cancelled(),
                refunding(),
                refunding().sendGets(SUCCEEDED),
                refunding().sendGets(DECLINED));
    }

    @ParameterizedTest
    @MethodSource
    void aSecondCancellationChangesNothing(Story story) {
        Payment before = story.payment;
        List<String> told = story.told();

        story.gets(new OrderEvent.Cancelled("again", ORDER));

        assertThat(story.payment).isEqualTo(before);
        assertThat(story.told()).isEqualTo(told);
    }

    static Stream<Story> oneForLessThanIsHeldIsAConflictAndALaterOneStillRefunds() {
        return Stream.of(charging(), Story.completed());
    }

    @ParameterizedTest
    @MethodSource
    void oneForLessThanIsHeldIsAConflictAndALaterOneStillRefunds(Story story) {
        Payment before = story.payment;

        story.gets(cancellationOf("4.99"));
        assertThat(story.payment).isEqualTo(before);
        assertThat(story.deadLetters()).containsExactly("order_conflict");
        assertThat(story.refusals().get(0).detail()).contains("a new event id and no amount");

        story.gets(cancellationOf("5.00")).gets(cancellationOf("4.99"));
        while (story.payment.transfer().isPresent()) {
            story.sendGets(SUCCEEDED);
        }
        assertThat(story.told()).containsExactly("PaymentCompleted", "PaymentRefunded");
        assertThat(story.deadLetters()).hasSize(1);
    }

    @Test
    void oneForLessCancelsAnOrderForWhichNothingIsHeld() {
        Story story = charging().sendGets(DECLINED).gets(cancellationOf("1"));

        assertThat(story.told()).endsWith("PaymentCancelled charge_failed");
        assertThat(story.deadLetters()).isEmpty();
    }

    @Test
    void anOrderForMoreThanItsAnsweredCancellationIsNotChargedButIsADeadLetter() {
        Story story = new Story().gets(cancellationOf("4.99")).created();

        assertThat(story.told()).containsExactly("PaymentCancelled unknown_order");
        assertThat(story.status()).isEqualTo(Status.CANCELLED);
        assertThat(story.deadLetters()).containsExactly("order_conflict");
        assertThat(new Story().gets(cancellationOf("5")).created().deadLetters())
                .isEmpty();
    }

    @Test
    void anAmountInAnotherCurrencyIsNotLess() {
        assertThat(new StatedAmount(BigDecimal.ONE, false, PRICE.currency()).isBelow(PRICE))
                .isTrue();
        assertThat(new StatedAmount(BigDecimal.ONE, false, Currency.getInstance("KWD")).isBelow(PRICE))
                .isFalse();
    }

    private static OrderEvent cancellationOf(String euros) {
        return new OrderEvent.Cancelled(
                "cancel " + euros, ORDER, new StatedAmount(new BigDecimal(euros), false, null), null);
    }

    @Test
    void oneOfAnExternalOrderIsADeadLetterAndNoOutcome() {
        Story story = new Story().created(BEFORE_CHARGE_FROM).cancelled().cancelled();

        assertThat(story.deadLetters()).containsExactly("external_order", "external_order");
        assertThat(story.told()).isEmpty();
        assertThat(story.history()).containsExactly("external", "cancel_requested");
    }

    @Test
    void oneFromBeforeChargeFromIsSilent() {
        Story story = new Story().created(BEFORE_CHARGE_FROM).cancelled(BEFORE_CHARGE_FROM);

        assertThat(story.deadLetters()).isEmpty();
        assertThat(story.told()).isEmpty();
    }
}
