package dev.payonce.payment;

import static dev.payonce.payment.LedgerInput.Origin.BEFORE_CHARGE_FROM;
import static dev.payonce.payment.LedgerInput.Origin.SNAPSHOT;
import static dev.payonce.payment.Story.DECLINED;
import static dev.payonce.payment.Story.ORDER;
import static dev.payonce.payment.Story.PRICE;
import static dev.payonce.payment.Story.START;
import static dev.payonce.payment.Story.charging;
import static dev.payonce.payment.Story.completed;
import static dev.payonce.payment.Story.creation;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OrdersTest {
    @Test
    void anOrderIsSentAtOnceWithItsAmountAndPayer() {
        Payer payer = new Payer("customer", "token");
        Story story = new Story().gets(new OrderEvent.Created("create", ORDER, PRICE, payer));

        assertThat(story.status()).isEqualTo(Status.CHARGING);
        assertThat(story.dueIn()).isZero();
        assertThat(story.payment.transfer().orElseThrow().isRefund()).isFalse();
        assertThat(story.call().subject()).isEqualTo(new BankCall.Charge(ORDER, "po1:shop:42", PRICE, payer));
        assertThat(story.told()).isEmpty();
    }

    @Test
    void aFreeOrderCompletesWithNoCall() {
        Story story = new Story().gets(creation("create", Money.of(0, "EUR")));

        assertThat(story.told()).containsExactly("PaymentCompleted");
        assertThat(story.payment.transfer()).isEmpty();
        assertThat(story.payment.chargeId()).isEmpty();
    }

    @Test
    void aNewEventIdForAKnownOrderChangesNothing() {
        Story story = completed();
        Payment before = story.payment;

        story.gets(creation("again", PRICE));

        assertThat(story.payment).isEqualTo(before);
        assertThat(story.told()).containsExactly("PaymentCompleted");
        assertThat(story.deadLetters()).isEmpty();
    }

    @Test
    void aDeclineIsFinalForItsOrder() {
        Story story = charging().sendGets(DECLINED).gets(creation("again", PRICE));

        assertThat(story.status()).isEqualTo(Status.FAILED);
    }

    @Test
    void otherMoneyOrAnotherPayerIsAConflictThatNamesTheDifference() {
        Story story = charging()
                .gets(creation("dearer", Money.of(501, "EUR")))
                .gets(new OrderEvent.Created("other", ORDER, PRICE, new Payer("someone", null)));

        assertThat(story.deadLetters()).containsExactly("order_conflict", "order_conflict");
        assertThat(story.refusals().get(0).detail()).contains("another amount or currency");
        assertThat(story.refusals().get(1).detail()).contains("another payer");
        assertThat(story.call().subject().amount()).isEqualTo(PRICE);
    }

    @Test
    void aConflictFromBeforeChargeFromIsNotOursToReport() {
        Story story =
                charging().gets(new LedgerInput.Delivery(creation("old", Money.of(1, "EUR")), BEFORE_CHARGE_FROM, 0));

        assertThat(story.deadLetters()).isEmpty();
    }

    @Test
    void anOrderFromBeforeChargeFromStaysExternalWhenItIsDeliveredAgain() {
        Story story = new Story().created(BEFORE_CHARGE_FROM).created();

        assertThat(story.status()).isEqualTo(Status.EXTERNAL);
        assertThat(story.history()).containsExactly("external");
        assertThat(story.told()).isEmpty();
        assertThat(story.deadLetters()).isEmpty();
    }

    @Test
    void aSnapshotRowIsADeadLetterUnlessItsOrderIsKnown() {
        Story unknown = new Story().created(SNAPSHOT);

        assertThat(unknown.deadLetters()).containsExactly("snapshot_row");
        assertThat(unknown.history()).containsExactly("external: snapshot");
        assertThat(completed().created(SNAPSHOT).deadLetters()).isEmpty();
    }

    @Test
    void aLiveOrderThatWasCancelledBeforeChargeFromIsADeadLetter() {
        Story story = new Story().cancelled(BEFORE_CHARGE_FROM).created();

        assertThat(story.status()).isEqualTo(Status.EXTERNAL);
        assertThat(story.deadLetters()).containsExactly("external_order");
    }

    @Test
    void aWakeOrAStrayPermitChangesNothing() {
        Story story = new Story().gets(new LedgerInput.Wake(ORDER)).gets(new LedgerInput.Permit(ORDER, 0, 0, START));

        assertThat(story.payment).isEqualTo(Payment.unseen(ORDER));
    }
}
