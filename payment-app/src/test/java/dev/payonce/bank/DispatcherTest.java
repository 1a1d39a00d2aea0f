package dev.payonce.bank;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.Money;
import dev.payonce.payment.Payer;
import java.time.Instant;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class DispatcherTest {
    private static final long TIMEOUT = 30_000;

    private final ScriptedBank bank = new ScriptedBank();
    private long now = 1_000_000;
    private Dispatcher dispatcher;
    private Dispatcher.Lane lane;

    @Test
    void holdsCallsBeyondTheBoundUntilAnAnswerMakesRoom() {
        start(new Dispatcher.Budget(10, 0, 1, TIMEOUT), 25);
        lane.pump();
        assertThat(bank.openCalls()).isEqualTo(10);

        bank.answerAll(ScriptedBank::approving);

        assertThat(bank.openCalls()).isEqualTo(10);
        assertThat(dispatcher.queued()).isEqualTo(5);
        assertThat(lane.nextAnswer().call()).isEqualTo(send("order-0", Long.MAX_VALUE));
    }

    @Test
    void aKeyThatAgesInTheQueueNeverLeaves() {
        start(new Dispatcher.Budget(10, 0, 1, TIMEOUT), 0);
        lane.submit(send("late", now + 5), false);
        now += 5;

        lane.pump();

        assertThat(bank.calls()).isEmpty();
        assertThat(lane.nextAnswer().answer()).isEqualTo(new BankAnswer.Lapsed());
    }

    @Test
    void anUrgentCallOvertakesTheQueue() {
        start(new Dispatcher.Budget(1, 0, 1, TIMEOUT), 3);
        lane.submit(send("urgent", Long.MAX_VALUE), true);
        lane.pump();
        assertThat(bank.charges()).extracting(BankCall.Charge::orderId).containsExactly("urgent");
    }

    @Test
    void aClosedLaneSendsNothingMoreAndLeavesItsShareToTheOthers() {
        start(new Dispatcher.Budget(10, 0, 2, TIMEOUT), 5);
        Dispatcher.Lane other = dispatcher.openLane();
        int shared = other.share();

        lane.close();
        other.pump();

        assertThat(bank.calls()).isEmpty();
        assertThat(other.share()).isEqualTo(2 * shared);
    }

    @Test
    void anInstanceTakesTheShareOfTheRateLimitThatItOwnsOfThePartitions() {
        start(new Dispatcher.Budget(100, 400, 4, TIMEOUT), 5_000);
        assertThat(callsDuring(10_000, ScriptedBank::approving)).isBetween(990, 1_010);

        dispatcher.openLane();
        assertThat(callsDuring(10_000, ScriptedBank::approving)).isBetween(1_990, 2_010);
    }

    @Test
    void aDeadBankGetsOnlyProbes() {
        start(new Dispatcher.Budget(4_096, 0, 1, TIMEOUT), 20_000);

        assertThat(callsDuring(1_000, DispatcherTest::down)).isLessThan(200);
        assertThat(callsDuring(10_000, DispatcherTest::down)).isBetween(150, 210);
        assertThat(dispatcher.breakerState()).isEqualTo(Breaker.State.OPEN);
    }

    @Test
    void aBacklogDoesNotFloodABankThatHasYetToAnswer() {
        start(new Dispatcher.Budget(4_096, 0, 1, TIMEOUT), 20_000);
        for (long end = now + 1_000; now < end; now += 10) {
            lane.pump();
        }
        assertThat(bank.openCalls()).isBetween(500, 1_000);
    }

    @Test
    void aBankThatIsBackGetsItsLoadByDegrees() {
        start(new Dispatcher.Budget(4_096, 0, 1, TIMEOUT), 20_000);
        callsDuring(5_000, DispatcherTest::down);

        assertThat(callsDuring(1_500, ScriptedBank::approving)).isLessThan(200);
        assertThat(dispatcher.breakerState()).isEqualTo(Breaker.State.RECOVERING);
        callsDuring(5_000, ScriptedBank::approving);
        assertThat(dispatcher.queued()).isZero();
    }

    @Test
    void scatteredFailuresSlowNobody() {
        start(new Dispatcher.Budget(4_096, 0, 1, TIMEOUT), 20_000);
        callsDuring(2_500, call -> call.subject().orderId().endsWith("7") ? down(call) : ScriptedBank.approving(call));

        assertThat(dispatcher.breakerState()).isEqualTo(Breaker.State.CLOSED);
        assertThat(dispatcher.queued()).isZero();
    }

    @Test
    void aBankThatThrottlesEverythingIsLeftAloneForAsLongAsItAsks() {
        start(new Dispatcher.Budget(4_096, 0, 1, TIMEOUT), 20_000);
        callsDuring(100, call -> new BankAnswer.Throttled(3_000));

        assertThat(callsDuring(2_800, ScriptedBank::approving)).isZero();
        assertThat(callsDuring(500, ScriptedBank::approving)).isPositive();
    }

    private void start(Dispatcher.Budget budget, int backlog) {
        dispatcher = new Dispatcher(bank, budget, () -> Instant.ofEpochMilli(now), (call, answer, millis) -> {});
        lane = dispatcher.openLane();
        for (int i = 0; i < backlog; i++) {
            lane.submit(send("order-" + i, Long.MAX_VALUE), false);
        }
    }

    private int callsDuring(long millis, Function<BankCall, BankAnswer> answer) {
        int before = bank.calls().size();
        for (long end = now + millis; now < end; now += 10) {
            lane.pump();
            bank.answerAll(answer);
        }
        return bank.calls().size() - before;
    }

    private static BankAnswer down(BankCall call) {
        return new BankAnswer.Unknown("HTTP 503");
    }

    private static BankCall send(String orderId, long sendBy) {
        return new BankCall.Send(
                new BankCall.Charge(orderId, orderId, Money.of(100, "USD"), Payer.NONE), orderId, sendBy);
    }
}
