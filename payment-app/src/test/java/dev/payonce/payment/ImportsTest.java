package dev.payonce.payment;

import static dev.payonce.payment.LedgerInput.Origin.BEFORE_CHARGE_FROM;
import static dev.payonce.payment.LedgerInput.Origin.LIVE;
import static dev.payonce.payment.LedgerInput.Origin.SNAPSHOT;
import static dev.payonce.payment.Story.ORDER;
import static dev.payonce.payment.Story.PRICE;
import static dev.payonce.payment.Story.START;
import static dev.payonce.payment.Story.SUCCEEDED;
import static dev.payonce.payment.Story.creation;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ImportsTest {
    private static final LedgerInput.Import OLD_CHARGE = new LedgerInput.Import(ORDER, PRICE, "old-1");
    private static final LedgerInput WAITING_CANCELLATION =
            new LedgerInput.Delivery(new OrderEvent.Cancelled("cancel", ORDER), LIVE, START, START + 1, false);

    @Test
    void anImportedOrderIsNeitherChargedNorToldWhoeverItsPayerIs() {
        Story story = new Story().gets(OLD_CHARGE).created();
        story.gets(new OrderEvent.Created("again", ORDER, PRICE, new Payer("customer", "card")));

        assertThat(story.status()).isEqualTo(Status.COMPLETED);
        assertThat(story.told()).isEmpty();
        assertThat(story.deadLetters()).isEmpty();
        assertThat(story.gets(creation("dearer", Money.of(501, "EUR"))).deadLetters())
                .containsExactly("order_conflict");
    }

    @Test
    void aCancellationRefundsThePreviousSystemsChargeWheneverItCame() {
        List<Story> stories = List.of(
                new Story().gets(OLD_CHARGE).cancelled(),
                new Story().created(BEFORE_CHARGE_FROM).gets(OLD_CHARGE).cancelled(),
                new Story().gets(WAITING_CANCELLATION).gets(OLD_CHARGE));

        for (Story story : stories) {
            assertThat(((BankCall.Refund) story.call().subject()).chargeId()).isEqualTo("old-1");
            assertThat(story.sendGets(SUCCEEDED).told()).containsExactly("PaymentRefunded");
        }
    }

    @Test
    void aCancellationThatBecameADeadLetterRefundsWhenItIsReplayed() {
        Story story = new Story().gets(WAITING_CANCELLATION).gets(new LedgerInput.Overdue(ORDER, START + 1));

        assertThat(story.gets(OLD_CHARGE).status()).isEqualTo(Status.COMPLETED);
        assertThat(story.gets(WAITING_CANCELLATION).status()).isEqualTo(Status.REFUNDING);
    }

    @Test
    void whatThePreviousSystemMayHaveRefundedIsNotRefundedWhenItsCancellationIsSentAgain() {
        for (LedgerInput.Origin old : List.of(BEFORE_CHARGE_FROM, SNAPSHOT)) {
            for (Story story : List.of(
                    new Story().cancelled(old).gets(OLD_CHARGE),
                    new Story().created(old).cancelled(old).gets(OLD_CHARGE),
                    new Story().gets(OLD_CHARGE).cancelled(old))) {
                assertThat(story.cancelled().status()).isEqualTo(Status.COMPLETED);
                assertThat(story.refusals()).endsWith(Refusals.MAY_BE_REFUNDED);
            }
        }
    }

    @Test
    void aRepeatChangesNothing() {
        Story story = new Story().gets(OLD_CHARGE).cancelled().sendGets(SUCCEEDED);
        Payment refunded = story.payment;

        assertThat(story.gets(OLD_CHARGE).payment).isEqualTo(refunded);
    }

    @Test
    void anImportThatDoesNotFitShowsOnceInTheHistory() {
        Story ours = Story.completed().gets(OLD_CHARGE).gets(OLD_CHARGE);
        Story twice = new Story().gets(OLD_CHARGE).gets(new LedgerInput.Import(ORDER, PRICE, "old-2"));

        assertThat(ours.history())
                .containsExactly(
                        "ordered",
                        "completed",
                        "import_refused: old-1 of 5.00 EUR was not imported, as the order is ours");
        assertThat(twice.history())
                .endsWith("import_refused: old-2 of 5.00 EUR was not imported, as the order was imported with old-1 of"
                        + " 5.00 EUR");
        assertThat(twice.payment.chargeId()).contains("old-1");
    }
}
