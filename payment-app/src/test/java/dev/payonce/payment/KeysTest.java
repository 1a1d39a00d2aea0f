package dev.payonce.payment;

import static dev.payonce.payment.Story.FIRST_WINDOW;
import static dev.payonce.payment.Story.LIFETIME;
import static dev.payonce.payment.Story.NAMES;
import static dev.payonce.payment.Story.NOTHING;
import static dev.payonce.payment.Story.ORDER;
import static dev.payonce.payment.Story.PENDING;
import static dev.payonce.payment.Story.PRICE;
import static dev.payonce.payment.Story.REPLAYED_ERROR;
import static dev.payonce.payment.Story.START;
import static dev.payonce.payment.Story.SUCCEEDED;
import static dev.payonce.payment.Story.TIMEOUT;
import static dev.payonce.payment.Story.TIME_OUT;
import static dev.payonce.payment.Story.charging;
import static dev.payonce.payment.Story.creation;
import static dev.payonce.payment.Story.found;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** When a key may be sent, and when it may be left for another. */
class KeysTest {
    private static final String FIRST_KEY = NAMES.key(ORDER, 0, 0);
    private static final String SECOND_KEY = NAMES.key(ORDER, 0, 1);

    @Test
    void aReplayAfterACrashMakesTheSameCall() {
        LedgerInput delivery = new LedgerInput.Delivery(creation("create", PRICE), LedgerInput.Origin.LIVE, START);

        assertThat(new Story().after(60_000).gets(delivery).call())
                .isEqualTo(new Story().gets(delivery).call());
    }

    @Test
    void aReplayedErrorIsLeftForTheNextKeyOnlyOnceNoEarlierCallCanLand() {
        Story story = charging().sendGets(REPLAYED_ERROR);
        assertThat(story.after(2 * TIMEOUT - 1).lookUpGets(NOTHING).next()).isEqualTo("look-up");

        assertThat(story.after(1).lookUpGets(NOTHING).next()).isEqualTo(SECOND_KEY);
        assertThat(story.dueIn()).isZero();
        assertThat(story.history()).containsExactly("ordered", "error_replayed", "new_key");
    }

    @Test
    void aLookUpCountsFromWhenItWasIssuedHoweverLateItsAnswerComes() {
        Story story = charging().sendGets(REPLAYED_ERROR);
        BankCall early = story.call();

        assertThat(story.after(2 * LIFETIME).answers(early, NOTHING).next()).isEqualTo("look-up");
        assertThat(story.permits()).isEmpty();
        assertThat(story.dueIn()).isZero();
    }

    @Test
    void aNewOwnerAlsoWaitsForItsPredecessorsCalls() {
        Story story = charging().sendGets(REPLAYED_ERROR).after(10 * TIMEOUT);
        story.ownedSince = story.now;

        assertThat(story.after(2 * TIMEOUT - 1).lookUpGets(NOTHING).next()).isEqualTo("look-up");
        assertThat(story.after(1).lookUpGets(NOTHING).next()).isEqualTo(SECOND_KEY);
    }

    @Test
    void anErrorThatWasNoReplayNeverCostsTheKey() {
        BankAnswer error = new BankAnswer.Unknown("HTTP 500");
        Story story = charging().sendGets(error).sendGets(error).after(100 * TIMEOUT);

        assertThat(story.lookUpGets(NOTHING).next()).isEqualTo(FIRST_KEY);
    }

    @Test
    void aFailedLookUpProvesNothing() {
        Story story = charging().sendGets(REPLAYED_ERROR).after(2 * LIFETIME).lookUpGets(TIME_OUT);

        assertThat(story.next()).isEqualTo("look-up");
        assertThat(story.permits()).isEmpty();
    }

    @Test
    void aQueuedSendLapsesBeforeTheBankCanForgetItsKey() {
        Story story = charging();
        BankCall send = story.call();

        assertThat(send.hasLapsed(START + FIRST_WINDOW - 1)).isFalse();
        assertThat(send.hasLapsed(START + FIRST_WINDOW)).isTrue();
        assertThat(story.after(FIRST_WINDOW - 1).next()).isEqualTo(FIRST_KEY);
        assertThat(story.after(1).call().hasLapsed(Long.MAX_VALUE)).isFalse();

        story.answers(send, new BankAnswer.Lapsed());
        assertThat(story.status()).isEqualTo(Status.CHARGING);
        assertThat(story.dueIn()).isZero();
    }

    @Test
    void anOrderThatIsOlderThanKeysLiveIsLookedUpFirst() {
        Story story = new Story()
                .gets(new LedgerInput.Delivery(creation("create", PRICE), LedgerInput.Origin.LIVE, START - LIFETIME));

        assertThat(story.lookUpGets(found(SUCCEEDED)).told()).containsExactly("PaymentCompleted");
    }

    @Test
    void aRefundIsAsOldAsItsCancellation() {
        Story story = charging().cancelled().sendGets(PENDING).after(LIFETIME).lookUpGets(found(SUCCEEDED));

        assertThat(story.status()).isEqualTo(Status.REFUNDING);
        assertThat(story.next()).isEqualTo("look-up");
    }

    @Test
    void aWindowIsRenewedOnlyOnceAllItsCallsWouldShowAndUsedOnlyOnceThatIsCommitted() {
        Story story = charging().after(LIFETIME - 1).lookUpGets(NOTHING);
        assertThat(story.permits()).isEmpty();

        story.after(1).lookUpGets(NOTHING);
        assertThat(story.permits()).containsExactly(new LedgerInput.Permit(ORDER, 0, 0, story.now));
        assertThat(story.next()).isEqualTo("look-up");
        assertThat(story.history()).endsWith("key_renewed");

        assertThat(story.permitIsCommitted().next()).isEqualTo(FIRST_KEY);
        assertThat(story.dueIn()).isZero();
    }

    static Stream<LedgerInput> anotherOwnersPermitIsNotOurs() {
        long opened = START + LIFETIME;
        return Stream.of(
                new LedgerInput.Permit(ORDER, 1, 0, opened),
                new LedgerInput.Permit(ORDER, 0, 1, opened),
                new LedgerInput.Permit(ORDER, 0, 0, opened - 1));
    }

    @ParameterizedTest
    @MethodSource
    void anotherOwnersPermitIsNotOurs(LedgerInput permit) {
        assertThat(charging().after(LIFETIME).lookUpGets(NOTHING).gets(permit).next())
                .isEqualTo("look-up");
    }

    @Test
    void aPermitThatComesTooLateIsAskedForAgain() {
        Story story = charging().after(LIFETIME).lookUpGets(NOTHING);
        assertThat(story.dueIn()).isEqualTo(7 * TIMEOUT);

        story.after(4 * TIMEOUT).permitIsCommitted().after(3 * TIMEOUT).lookUpGets(NOTHING);

        assertThat(story.permits()).hasSize(2);
    }

    @Test
    void inARenewedWindowASpentKeyIsLeftOnlyWhenTheWindowIsOver() {
        Story story = charging()
                .after(LIFETIME)
                .lookUpGets(NOTHING)
                .permitIsCommitted()
                .sendGets(REPLAYED_ERROR);
        assertThat(story.after(3 * TIMEOUT).lookUpGets(NOTHING).next()).isEqualTo("look-up");

        assertThat(story.after(4 * TIMEOUT)
                        .lookUpGets(NOTHING)
                        .permitIsCommitted()
                        .next())
                .isEqualTo(SECOND_KEY);
    }

    @Test
    void aLifetimeOfFewTimeOutsStillLeavesAWindow() {
        Transfer.Window window = new Transfer.Window(Transfer.Window.Kind.FIRST, START);

        assertThat(new BankTerms(1_000, 2_000).closesAt(window)).isEqualTo(START + 500);
    }
}
