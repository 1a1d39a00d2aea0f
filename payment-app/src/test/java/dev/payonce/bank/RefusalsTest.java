package dev.payonce.bank;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.BankTerms;
import dev.payonce.payment.Decision;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Moment;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import dev.payonce.payment.Payment;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.PaymentMachine;
import dev.payonce.payment.State;
import dev.payonce.payment.Status;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The dispatcher and the state machine together, before a bank that refuses orders for their fault or for its own. */
class RefusalsTest {
    private static final long TIMEOUT = 2_000;
    private static final long AGES = 100 * TIMEOUT;

    private final PaymentMachine machine =
            new PaymentMachine(new PaymentIds("shop"), new BankTerms(TIMEOUT, 40 * TIMEOUT));
    private final ScriptedBank bank = new ScriptedBank();
    private final Map<String, Payment> payments = new LinkedHashMap<>();
    private final Set<String> calling = new HashSet<>();
    private final Set<String> keysWithAStoredRefusal = new HashSet<>();
    private Predicate<BankCall> gatewayRefuses = call -> false;
    private boolean storesRefusals;
    private long now = 1_000_000;
    private long ownedSince;
    private Dispatcher dispatcher;
    private Dispatcher.Lane lane;

    @BeforeEach
    void restart() {
        bank.answerAll(this::answer);
        Dispatcher.Budget budget = new Dispatcher.Budget(64, 0, 1, TIMEOUT);
        dispatcher = new Dispatcher(bank, budget, () -> Instant.ofEpochMilli(now), (call, answer, millis) -> {});
        lane = dispatcher.openLane();
        calling.clear();
        ownedSince = now;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aRefusedOrderOnAQuietServiceIsSentOnceAndFailsAfterTwoTimeOuts(int orders) {
        place("bad", orders);
        pass(2 * TIMEOUT);
        assertThat(statuses("bad")).containsOnly(Status.UNKNOWN);
        pass(100);
        assertThat(statuses("bad")).containsOnly(Status.FAILED);
        assertThat(bank.charges()).hasSize(orders);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 9})
    void aShortRunWaitsForTenTimeOutsAndThenFails(int orders) {
        place("bad", orders);
        pass(10 * TIMEOUT);
        assertThat(statuses("bad")).doesNotContain(Status.FAILED);

        pass(10 * TIMEOUT);
        assertThat(statuses("bad")).containsOnly(Status.FAILED);
    }

    @Test
    void aShortRunIsChargedIfTheGatewayIsMendedInTime() {
        breakGateway();
        place("good", 3);
        pass(9 * TIMEOUT);
        assertAllAreChargedOnceMended();
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 300})
    void aBacklogWaitsForABrokenGatewayAndIsChargedFromItsFirstOrder(int orders) {
        breakGateway();
        place("good", orders);
        pass(AGES);
        assertThat(dispatcher.breakerState()).isEqualTo(Breaker.State.OPEN);

        assertAllAreChargedOnceMended();
    }

    @Test
    void aRefusalThatTheBankStoredUnderItsKeyIsOvercomeWithTheNextKey() {
        storesRefusals = true;
        breakGateway();
        place("good", 10);
        pass(AGES);

        assertAllAreChargedOnceMended();
    }

    @Test
    void evenOneOrderWaitsIfTheGatewayTurnsLookUpsAwayToo() {
        gatewayRefuses = call -> true;
        place("good", 1);
        pass(AGES);

        assertAllAreChargedOnceMended();
    }

    @Test
    void aRestartDoesNotFailThoseThatWereRefusedBeforeIt() {
        breakGateway();
        place("good", 3);
        pass(20);
        restart();

        assertAllAreChargedOnceMended();
    }

    @Test
    void aGatewayThatMendsByDegreesAndBreaksAgainFailsNobody() {
        breakGateway();
        place("good", 200);
        pass(10 * TIMEOUT);
        Random node = new Random(1);
        gatewayRefuses = call -> call instanceof BankCall.Send && node.nextBoolean();
        place("good", 20);
        pass(2 * TIMEOUT);
        assertThat(statuses("good")).contains(Status.COMPLETED);
        breakGateway();
        pass(AGES);

        assertAllAreChargedOnceMended();
    }

    @Test
    void anOrderThatWasOvertakenAsTheGatewayBrokeWaitsWithTheRest() {
        gatewayRefuses = call ->
                call instanceof BankCall.Send && !call.subject().orderId().equals("good-1");
        place("good", 50);
        pass(AGES);

        assertAllAreChargedOnceMended();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void ordersThatShareAFaultFailOnceAnotherSucceeds(boolean stored) {
        storesRefusals = stored;
        place("bad", 40);
        pass(10 * TIMEOUT);
        assertThat(statuses("bad")).doesNotContain(Status.FAILED);

        place("good", 1);
        pass(AGES);

        assertThat(statuses("good")).containsOnly(Status.COMPLETED);
        assertThat(statuses("bad")).containsOnly(Status.FAILED);
        assertThat(dispatcher.breakerState()).isEqualTo(Breaker.State.CLOSED);
    }

    @Test
    void aShopWhoseOrdersAreMostlyFaultyKeepsUp() {
        for (int round = 0; round < 60; round++) {
            place("bad", 9);
            place("good", 1);
            pass(500);
        }
        assertThat(statuses("bad").subList(0, 270)).containsOnly(Status.FAILED);
        pass(4 * TIMEOUT);
        assertThat(statuses("bad")).containsOnly(Status.FAILED);
        assertThat(statuses("good")).containsOnly(Status.COMPLETED);
    }

    private void breakGateway() {
        gatewayRefuses = BankCall.Send.class::isInstance;
    }

    private void assertAllAreChargedOnceMended() {
        gatewayRefuses = call -> false;
        pass(AGES);
        assertThat(statuses("good")).containsOnly(Status.COMPLETED);
    }

    private BankAnswer answer(BankCall call) {
        if (!(call instanceof BankCall.Send send)) {
            return gatewayRefuses.test(call) ? new BankAnswer.NotExecuted("HTTP 400") : ScriptedBank.approving(call);
        } else if (storesRefusals && keysWithAStoredRefusal.contains(send.key())) {
            return new BankAnswer.ErrorReplayed();
        } else if (gatewayRefuses.test(call) || call.subject().orderId().startsWith("bad")) {
            keysWithAStoredRefusal.add(send.key());
            return new BankAnswer.Refused("invalid_request");
        }
        return ScriptedBank.approving(call);
    }

    private void place(String kind, int orders) {
        for (int i = 0; i < orders; i++) {
            String id = kind + "-" + payments.size();
            OrderEvent order = new OrderEvent.Created(id, id, Money.of(100, "USD"), Payer.NONE);
            follow(machine.decide(
                    Payment.unseen(id), new LedgerInput.Delivery(order, LedgerInput.Origin.LIVE, now), now));
        }
    }

    private void pass(long millis) {
        for (long end = now + millis; now < end; now += 20) {
            for (Payment payment : payments.values()) {
                if (payment.state() instanceof State.Open open
                        && open.transfer().retry().dueAt() <= now
                        && calling.add(payment.orderId())) {
                    lane.submit(machine.nextCall(payment.orderId(), open, now), false);
                }
            }
            lane.pump();
            bank.answerAll(this::answer);
            for (Dispatcher.Answered next = lane.nextAnswer(); next != null; next = lane.nextAnswer()) {
                String id = next.call().subject().orderId();
                calling.remove(id);
                Moment moment = new Moment(now, ownedSince, next.refusalStands());
                follow(machine.decide(payments.get(id), next.call(), next.answer(), moment));
            }
        }
    }

    private void follow(Decision decision) {
        payments.put(decision.payment().orderId(), decision.payment());
        for (Decision.Effect effect : decision.effects()) {
            if (effect instanceof Decision.Log log) {
                follow(machine.decide(decision.payment(), log.input(), now));
            }
        }
    }

    private List<Status> statuses(String kind) {
        return payments.values().stream()
                .filter(payment -> payment.orderId().startsWith(kind))
                .map(Payment::status)
                .toList();
    }
}
