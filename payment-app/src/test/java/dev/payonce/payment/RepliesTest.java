package dev.payonce.payment;

import static dev.payonce.payment.LedgerInput.Action.RELEASE;
import static dev.payonce.payment.LedgerInput.Origin.BEFORE_CHARGE_FROM;
import static dev.payonce.payment.Story.DECLINED;
import static dev.payonce.payment.Story.ORDER;
import static dev.payonce.payment.Story.PRICE;
import static dev.payonce.payment.Story.START;
import static dev.payonce.payment.Story.SUCCEEDED;
import static dev.payonce.payment.Story.TIME_OUT;
import static dev.payonce.payment.Story.charging;
import static dev.payonce.payment.Story.completed;
import static dev.payonce.payment.Story.creation;
import static dev.payonce.payment.Story.refunding;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RepliesTest {
    @Test
    void aChargeAndItsCancellationAreEachAnsweredWhenTheBankHasSettledThem() {
        Story story = new Story().gets(charge("a")).gets(cancel("b")).sendGets(TIME_OUT);
        assertThat(story.replies()).isEmpty();

        story.sendGets(SUCCEEDED).gets(charge("c"));
        assertThat(answers(story)).containsExactly("a PAYMENT_COMPLETED true");

        assertThat(answers(story.sendGets(SUCCEEDED))).endsWith("b PAYMENT_REFUNDED true", "c PAYMENT_REFUNDED false");
        assertThat(story.payment.unanswered()).isEmpty();
    }

    @Test
    void aDeclineFailsTheChargeAndCompletesItsCancellation() {
        Story story = new Story().gets(charge("a")).gets(cancel("b")).sendGets(DECLINED);

        assertThat(answers(story)).containsExactly("a PAYMENT_FAILED false", "b PAYMENT_CANCELLED true");
        assertThat(story.replies()).extracting(Reply::reason).containsExactly("no_funds", "charge_failed");
    }

    @Test
    void aCommandForASettledOrderHearsHowThingsStand() {
        assertThat(completed().gets(charge("a")).replies())
                .containsExactly(
                        new Reply(charge("a").request(), Outcome.Type.PAYMENT_COMPLETED, ORDER, PRICE, "bank-1", null));
        assertThat(answers(charging().sendGets(DECLINED).gets(charge("a")))).containsExactly("a PAYMENT_FAILED false");
        assertThat(answers(new Story().cancelled().gets(charge("a")))).containsExactly("a PAYMENT_CANCELLED false");
        assertThat(answers(refunding().sendGets(DECLINED).gets(charge("a")).gets(cancel("b"))))
                .containsExactly("a PAYMENT_COMPLETED true", "b REFUND_FAILED false");
    }

    @Test
    void anExternalOrderWhoseChargeWasRefusedIsNotChargedOnRelease() {
        Story story = new Story().created(BEFORE_CHARGE_FROM).gets(charge("a")).gets(cancel("b"));

        assertThat(answers(story)).containsExactly("a PAYMENT_FAILED false", "b REFUND_FAILED false");
        assertThat(story.deadLetters()).containsExactly("external_order", "external_order");
        assertThat(story.operator(RELEASE, 0, "").lookUpGets(Story.NOTHING).status())
                .isEqualTo(Status.CANCELLED);
    }

    @Test
    void aCommandThatCannotBeReadFailsWithItsReason() {
        Story story =
                new Story().gets(new LedgerInput.UnreadableCommand(charge("a").request(), Refusal.Reason.BAD_AMOUNT));

        assertThat(story.replies()).extracting(Reply::reason).containsExactly("bad_amount");
        assertThat(story.payment).isEqualTo(Payment.unseen(ORDER));
    }

    @Test
    void aCommandIsFiledUnderItsOrderOrElseItsRequest() {
        assertThat(charge("a").orderId()).isEqualTo(ORDER);
        assertThat(new LedgerInput.UnreadableCommand(charge("a").request(), Refusal.Reason.UNREADABLE).orderId())
                .isEqualTo("a");
    }

    @Test
    void aCommandWithNoRequestTakesEffectInSilence() {
        Story story = new Story()
                .gets(new LedgerInput.Command(charge("a").delivery(), null))
                .sendGets(SUCCEEDED);

        assertThat(story.told()).containsExactly("PaymentCompleted");
        assertThat(story.replies()).isEmpty();
    }

    @Test
    void onlySoManyCommandsWaitAndARepeatTakesNoPlace() {
        Story story = new Story().gets(charge("0"));
        IntStream.rangeClosed(0, Replies.MAX_WAITING).forEach(i -> story.gets(charge("" + i)));

        assertThat(story.deadLetters()).containsExactly("unanswerable");
        assertThat(story.sendGets(SUCCEEDED).replies()).hasSize(Replies.MAX_WAITING);
    }

    private static LedgerInput.Command charge(String id) {
        return command(creation(id, PRICE), ReplyRequest.Kind.CHARGE);
    }

    private static LedgerInput.Command cancel(String id) {
        return command(new OrderEvent.Cancelled(id, ORDER), ReplyRequest.Kind.CANCEL);
    }

    private static LedgerInput.Command command(OrderEvent event, ReplyRequest.Kind kind) {
        return new LedgerInput.Command(
                new LedgerInput.Delivery(event, LedgerInput.Origin.LIVE, START),
                new ReplyRequest(event.eventId(), kind, "replies", Map.of()));
    }

    private static List<String> answers(Story story) {
        return story.replies().stream()
                .map(reply -> reply.request().id() + " " + reply.type() + " " + reply.isSuccess())
                .toList();
    }
}
