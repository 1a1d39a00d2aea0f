package dev.payonce.bank;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankAnswer.Entry;
import dev.payonce.payment.BankAnswer.Standing;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.Money;
import dev.payonce.payment.Payer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the dispatcher makes of an adapter that breaks its rules. */
class WaywardAdapterTest {
    private static final long TIMEOUT = 1_000;
    private static final BankCall SEND =
            new BankCall.Send(new BankCall.Charge("1", "ref", Money.of(100, "USD"), Payer.NONE), "key", Long.MAX_VALUE);

    private final List<BankAnswer> observed = new ArrayList<>();
    private long now = 1_000_000;
    private Dispatcher dispatcher;
    private Dispatcher.Lane lane;

    @Test
    void aMissingAnswerIsUnknownAndFreesItsPlaceAndALateOneIsDropped() {
        ScriptedBank silent = new ScriptedBank();
        start(silent, 2);
        now += TIMEOUT;
        lane.pump();
        assertThat(answers()).isEmpty();

        now += TIMEOUT;
        lane.pump();
        assertThat(answers()).containsExactly(new BankAnswer.Unknown("the adapter gave no answer in time"));
        assertThat(silent.calls()).hasSize(2);

        silent.answerAll(ScriptedBank::approving);
        assertThat(answers()).containsExactly(ScriptedBank.approving(SEND));
        assertThat(dispatcher.inFlight()).isZero();
    }

    @Test
    void aCallHasLapsedBeforeItIsGivenUpSoThatItCannotLeaveAfterAPause() {
        ScriptedBank slow = new ScriptedBank();
        start(slow, 1);

        assertThat(slow.calls().get(0).hasLapsed(now + TIMEOUT - 1)).isFalse();
        assertThat(slow.calls().get(0).hasLapsed(now + TIMEOUT)).isTrue();
    }

    @Test
    void onlyTheFirstAnswerCounts() {
        start(
                (call, onAnswer) -> {
                    onAnswer.accept(ScriptedBank.approving(call));
                    onAnswer.accept(new BankAnswer.Refused("second"));
                    throw new IllegalStateException();
                },
                1);

        assertThat(answers()).containsExactly(ScriptedBank.approving(SEND)).isEqualTo(observed);
        assertThat(dispatcher.inFlight()).isZero();
    }

    @Test
    void anExceptionIsUnknownAndIsNotQuoted() {
        start(
                (call, onAnswer) -> {
                    throw new NoSuchMethodError("4242");
                },
                2);

        assertThat(answers()).hasSize(2).containsOnly(new BankAnswer.Unknown("the adapter threw an exception"));
    }

    @Test
    void answersFromInsideTheCallDoNotDeepenTheStack() {
        List<Integer> depths = new ArrayList<>();
        start(
                (call, onAnswer) -> {
                    depths.add(Thread.currentThread().getStackTrace().length);
                    onAnswer.accept(ScriptedBank.approving(call));
                },
                20);

        assertThat(answers()).hasSize(20);
        assertThat(depths).containsOnly(depths.get(0));
    }

    @Test
    void anAnswerWithAPartMissingIsUnknown() {
        assertThat(Stream.of(
                                null,
                                new Entry(null, 100, "USD", Standing.SUCCEEDED, null),
                                new Entry("id", 100, "USD", null, null),
                                new BankAnswer.Found(null),
                                new BankAnswer.Found(Arrays.asList((Entry) null)))
                        .map(this::passed))
                .hasOnlyElementsOfType(BankAnswer.Unknown.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "card_declined",
                "DO_NOT_HONOR",
                "InsufficientFunds",
                "05",
                "14_004",
                "payment_method_microdeposit_verification_descriptor_code_mismatch"
            })
    void aCodeComesThroughUnchanged(String code) {
        assertThat(passed(declined(code))).isEqualTo(declined(code));
        assertThat(passed(new BankAnswer.Refused(code))).isEqualTo(new BankAnswer.Refused(code));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "No funds for Jane Roe",
                "4242424242424242",
                "card_4242-4242-4242-4242",
                "jane@example.com",
                "two\nlines",
                "{\"cvc\":123}",
                ""
            })
    void freeTextDoesNot(String text) {
        assertThat(passed(declined(text))).isEqualTo(declined(null));
        assertThat(passed(new BankAnswer.Found(List.of(declined(text)))))
                .isEqualTo(new BankAnswer.Found(List.of(declined(null))));
        assertThat(passed(new BankAnswer.Refused(text))).isEqualTo(new BankAnswer.Refused("refused"));
        assertThat(List.of(passed(new BankAnswer.Unknown(text)), passed(new BankAnswer.NotExecuted(text))))
                .allMatch(answer -> answer.toString().contains("withheld"));
    }

    private static Entry declined(String reason) {
        return new Entry("id", 100, "USD", Standing.DECLINED, reason);
    }

    private BankAnswer passed(BankAnswer given) {
        start((call, onAnswer) -> onAnswer.accept(given), 1);
        return lane.nextAnswer().answer();
    }

    private void start(Bank bank, int calls) {
        dispatcher = new Dispatcher(
                bank,
                new Dispatcher.Budget(1, 0, 1, TIMEOUT),
                () -> Instant.ofEpochMilli(now),
                (call, answer, millis) -> observed.add(answer));
        lane = dispatcher.openLane();
        for (int i = 0; i < calls; i++) {
            lane.submit(SEND, false);
        }
        lane.pump();
    }

    private List<BankAnswer> answers() {
        return Stream.generate(lane::nextAnswer)
                .takeWhile(Objects::nonNull)
                .map(Dispatcher.Answered::answer)
                .toList();
    }
}
