package dev.payonce.payment;

import static dev.payonce.payment.LedgerInput.Action.RELEASE;
import static dev.payonce.payment.Story.DECLINED;
import static dev.payonce.payment.Story.LIFETIME;
import static dev.payonce.payment.Story.NOTHING;
import static dev.payonce.payment.Story.ORDER;
import static dev.payonce.payment.Story.PRICE;
import static dev.payonce.payment.Story.START;
import static dev.payonce.payment.Story.SUCCEEDED;
import static dev.payonce.payment.Story.TERMS;
import static dev.payonce.payment.Story.TIMEOUT;
import static dev.payonce.payment.Story.creation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.topology.stage.ChargeFrom;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IncompleteLedgerTest {
    private final Story story = new Story().takenOverAsIncomplete();

    @Test
    void whatWasMeantGoesIntoTheLog() {
        ChargeFrom complete =
                ChargeFrom.BEGINNING.withPatience(Duration.ofMillis(7)).withTerms(TERMS);
        ChargeFrom incomplete = complete.withIncompleteLedger();
        OrderEvent order = creation("create", PRICE);

        assertThat(incomplete.deliveryOf(order, false, START, START).datedAt()).isEqualTo(LedgerInput.LONG_AGO);
        assertThat(incomplete
                        .deliveryOf(new OrderEvent.Cancelled("cancel", ORDER), false, START, START)
                        .deadline())
                .isEqualTo(START + 7);
        assertThat(complete.deliveryOf(order, false, START + TIMEOUT, START).datedAt())
                .isEqualTo(START);
        assertThat(complete.deliveryOf(order, false, START + TIMEOUT + 1, START).datedAt())
                .isEqualTo(LedgerInput.LONG_AGO);
    }

    @Test
    void anOrderIsChargedOnlyOnceTheLostLedgersCallsWouldShow() {
        assertThat(story.created().after(2 * TIMEOUT - 1).lookUpGets(NOTHING).permits())
                .isEmpty();
        assertThat(story.after(1)
                        .lookUpGets(NOTHING)
                        .permitIsCommitted()
                        .sendGets(SUCCEEDED)
                        .told())
                .containsExactly("PaymentCompleted");
    }

    @Test
    void aCancellationThatOvertakesItsOrderRefundsWhatTheBankHolds() {
        story.cancelled().created().lookUpsShow(Map.of(0, SUCCEEDED));

        assertThat(story.permitIsCommitted().sendGets(SUCCEEDED).told())
                .containsExactly("PaymentCompleted", "PaymentRefunded");
    }

    @Test
    void anOrderIsNotChargedMerelyToBeRefunded() {
        Story inOrder = new Story().takenOverAsIncomplete().created().cancelled();

        for (Story cancelled : List.of(story.cancelled().created(), inOrder)) {
            assertThat(cancelled.told()).isEmpty();
            assertThat(cancelled.lookUpsShow(Map.of()).told()).containsExactly("PaymentCancelled never_charged");
            assertThat(cancelled.permits()).isEmpty();
        }
    }

    @Test
    void aCancellationThatWaitedTooLongIsADeadLetterAndItsReleaseAsksTheBank() {
        story.cancelled().gets(new LedgerInput.Overdue(ORDER, START)).operator(RELEASE, 0, "");
        assertThat(story.deadLetters()).containsExactly("external_order");
        assertThat(story.history()).last().asString().startsWith("action_refused: The ledger is incomplete");

        story.created().operator(RELEASE, 0, "").lookUpsShow(Map.of(0, SUCCEEDED, 1, SUCCEEDED));
        assertThat(story.told()).containsExactly("PaymentCompleted", "PaymentRefunded");
    }

    @Test
    void aReleaseRefundsNothingForTheCancellationOfAPart() {
        story.gets(new OrderEvent.Cancelled("part", ORDER, new StatedAmount(BigDecimal.ONE, true, null), null));
        story.gets(new LedgerInput.Overdue(ORDER, START)).created().operator(RELEASE, 0, "");

        assertThat(story.status()).isEqualTo(Status.EXTERNAL);
    }

    @Test
    void anOrderThatMeetsTheCopyOfAPartsCancellationIsSetAside() {
        story.gets(new OrderEvent.Cancelled("part", ORDER, new StatedAmount(BigDecimal.ONE, true, null), "42 "));

        assertThat(story.created().status()).isEqualTo(Status.EXTERNAL);
        assertThat(story.deadLetters()).containsExactly("external_order");
    }

    @Test
    void aStaleRefundFindsALaterTryThatWentThrough() {
        Story stale = Story.refunding().after(LIFETIME).takenOverAsIncomplete();

        stale.lookUpsShow(Map.of(2, DECLINED, 3, SUCCEEDED));

        assertThat(stale.legsLookedUp).containsExactly(1, 1, 8, 7, 6, 5, 4, 3);
        assertThat(stale.told()).endsWith("PaymentRefunded");
    }
}
