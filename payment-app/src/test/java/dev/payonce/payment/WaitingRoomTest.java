package dev.payonce.payment;

import static dev.payonce.payment.LedgerInput.Origin.BEFORE_CHARGE_FROM;
import static dev.payonce.payment.LedgerInput.Origin.LIVE;
import static dev.payonce.payment.LedgerInput.Origin.SNAPSHOT;
import static dev.payonce.payment.Story.PRICE;
import static dev.payonce.payment.Story.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.LedgerInput.Delivery;
import dev.payonce.payment.LedgerInput.Origin;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The order "7" may also be spelled "7_". What the ledger writes to its log is read back only when a test says so. */
class WaitingRoomTest {
    private static final long DEADLINE = START + 300_000;
    private static final StatedAmount PART = new StatedAmount(BigDecimal.ONE, false, null);

    private record At(String eventId) implements Place {}

    private final PaymentMachine machine = new PaymentMachine(Story.NAMES, new BankTerms(1_000, 1_000_000));
    private final Map<String, Payment> payments = new HashMap<>();
    private final Queue<Decision.Log> log = new ArrayDeque<>();
    private final List<String> said = new ArrayList<>();

    @Test
    void aCancellationWhoseOrderNeverComesIsADeadLetterAtItsDeadline() {
        give(cancel("7", null, null, DEADLINE));
        assertThat(said).isEmpty();
        assertThat(payment("7").status()).isEqualTo(Status.WAITING);
        assertThat(payment("7").openSince()).hasValue(START);
        assertThat(payment("7").dueAt()).isEqualTo(DEADLINE);

        deadlinePasses("7");
        assertThat(payment("7").dueAt()).isEqualTo(Long.MAX_VALUE);
        readLog();

        assertThat(said).containsExactly("external_order for cancel of 7");
        assertThat(payment("7").status()).isEqualTo(Status.EXTERNAL);
        assertThat(payment("7").history())
                .extracting(Step::kind)
                .containsExactly(Step.Kind.WAITING, Step.Kind.EXTERNAL, Step.Kind.CANCEL_REQUESTED);
    }

    @Test
    void anOrderThatIsInTheLogAheadOfTheDeadlinesNoteIsInTime() {
        give(cancel("7", null, null, DEADLINE));
        deadlinePasses("7");
        give(order("7", LIVE));
        readLog();

        assertThat(said).containsExactly("PaymentCancelled of 7");
        assertThat(payment("7").status()).isEqualTo(Status.CANCELLED);
    }

    @Test
    void anOrderThatComesTooLateIsNotChargedAndOnlyLookedUpOnRelease() {
        give(cancel("7", null, null, DEADLINE));
        deadlinePasses("7");
        readLog();
        give(order("7", LIVE));
        give(new LedgerInput.OperatorRequest("7", LedgerInput.Action.RELEASE, 0, "", START));

        assertThat(said).containsExactly("external_order for cancel of 7", "external_order for create of 7");
        assertThat(payments.get("7").transfer().orElseThrow().evidence().finding())
                .isEqualTo(Transfer.Finding.WITHDRAWN);
    }

    @Test
    void anOldOrderOrASnapshotRowMakesTheCancellationADeadLetterAtOnce() {
        give(cancel("7", null, null, DEADLINE), order("7", BEFORE_CHARGE_FROM));
        give(cancel("8", null, null, DEADLINE), order("8", SNAPSHOT));

        assertThat(said)
                .containsExactly(
                        "external_order for cancel of 7",
                        "snapshot_row for create of 8",
                        "external_order for cancel of 8");
    }

    @Test
    void eachWaitingCommandGetsItsReplyWhenTheWaitEnds() {
        give(command("a", cancel("7", null, null, DEADLINE)), command("b", cancel("7", null, null, DEADLINE)));
        give(command("c", cancel("8", null, null, DEADLINE)));
        assertThat(said).isEmpty();

        give(command("d", order("7", LIVE)));
        deadlinePasses("8");
        readLog();

        assertThat(said)
                .containsExactly(
                        "PaymentCancelled of 7",
                        "a succeeds: unknown_order",
                        "d fails: already_cancelled",
                        "b succeeds: already_cancelled",
                        "external_order for cancel of 8",
                        "c fails: external_order");
    }

    @Test
    void oneRequestTooManyEndsTheWaitAndLosesNone() {
        for (int i = 0; i < WaitingRoom.MAX_HELD; i++) {
            give(cancel("7", null, null, DEADLINE));
        }
        assertThat(said).isEmpty();

        give(cancel("7", null, null, DEADLINE));

        assertThat(said).hasSize(WaitingRoom.MAX_HELD + 1).containsOnly("external_order for cancel of 7");
    }

    @Test
    void aSmallCancellationThatHasWaitedIsRefusedAndItsOrderCharged() {
        give(cancel("7", PART, null, DEADLINE), order("7", LIVE));

        assertThat(said).containsExactly("order_conflict for cancel of 7");
        assertThat(payment("7").dueAt()).isEqualTo(START);
        assertThat(payment("7").status()).isEqualTo(Status.CHARGING);
    }

    @Test
    void aWholeCancellationBehindASmallOneStillStopsTheOrder() {
        give(cancel("7", PART, null, DEADLINE), cancel("7", null, null, DEADLINE), order("7", LIVE));

        assertThat(said).containsExactly("PaymentCancelled of 7");
    }

    @Test
    void aCancellationStaysWithTheOrderThatItNamesIfThatIsKnown() {
        give(order("7", LIVE), order("7_", LIVE), cancel("7_", null, "7", null));

        assertThat(log).isEmpty();
        assertThat(isToBeRefunded("7_")).isTrue();
        assertThat(isToBeRefunded("7")).isFalse();
    }

    @Test
    void aCancellationFindsItsOrderUnderTheOtherSpelling() {
        give(order("7", LIVE), cancel("7_", null, "7", DEADLINE));
        readLog();

        assertThat(isToBeRefunded("7")).isTrue();
        assertThat(said).isEmpty();
        assertThat(payment("7_").openSince()).isEmpty();
        assertThat(payment("7_").history()).containsExactly(new Step(START, Step.Kind.OTHER_SPELLING, "7"));
    }

    @Test
    void aCancellationThatWasOnceAnsweredUnderTheWrongSpellingCanBeSentAgain() {
        give(order("7", LIVE), cancel("7_", null, null, null), cancel("7_", null, "7", null));
        readLog();

        assertThat(isToBeRefunded("7")).isTrue();
        assertThat(payment("7_").status()).isEqualTo(Status.CANCELLED);
    }

    @Test
    void withNoOrderUnderEitherSpellingItIsAnsweredUnderItsOwnAndStopsBoth() {
        give(cancel("7_", null, "7", null));
        readLog();
        assertThat(said).containsExactly("PaymentCancelled of 7_");

        give(order("7_", LIVE), order("7", LIVE));
        readLog();

        assertThat(said).containsExactly("PaymentCancelled of 7_", "PaymentCancelled of 7");
        assertThat(payments.values()).extracting(Payment::status).containsOnly(Status.CANCELLED);
    }

    @Test
    void anOrderThatComesWhileItsCancellationIsAwayIsNotCharged() {
        give(cancel("7_", null, "7", null), order("7_", LIVE));
        readLog();

        assertThat(said).containsExactly("PaymentCancelled of 7_");
    }

    @ParameterizedTest
    @ValueSource(strings = {"7", "7_"})
    void anOrderUnderEitherSpellingEndsTheWaitWithOneReply(String spelling) {
        give(command("a", cancel("7_", null, "7", DEADLINE)));
        readLog();
        assertThat(said).isEmpty();

        give(order(spelling, LIVE));
        readLog();

        assertThat(said).hasSize(2).first().isEqualTo("PaymentCancelled of " + spelling);
        assertThat(said.get(1)).startsWith("a succeeds");
        assertThat(payments.values()).allMatch(payment -> payment.openSince().isEmpty());
    }

    @Test
    void anOldOrderUnderTheOtherSpellingGetsTheOneDeadLetter() {
        give(cancel("7_", null, "7", DEADLINE));
        readLog();
        give(order("7", BEFORE_CHARGE_FROM));
        readLog();

        assertThat(said).containsExactly("external_order for cancel of 7");
    }

    @Test
    void anOldOrderUnderTheOtherSpellingIsNotChargedByItsRelease() {
        give(cancel("7_", null, "7", DEADLINE));
        readLog();
        deadlinePasses("7_");
        readLog();
        give(order("7", BEFORE_CHARGE_FROM));
        readLog();
        give(new LedgerInput.OperatorRequest("7", LedgerInput.Action.RELEASE, 0, "", START));

        assertThat(said).containsExactly("external_order for cancel of 7_");
        assertThat(payments.get("7").transfer().orElseThrow().evidence().finding())
                .isEqualTo(Transfer.Finding.WITHDRAWN);
    }

    @Test
    void theNoteOfAnEarlierDeadlineDoesNotEndALaterWait() {
        give(cancel("7", null, null, DEADLINE), new LedgerInput.Overdue("7", DEADLINE - 1));

        assertThat(payment("7").status()).isEqualTo(Status.WAITING);
    }

    private static Delivery cancel(String orderId, StatedAmount amount, String otherSpelling, Long deadline) {
        return new Delivery(
                new OrderEvent.Cancelled("cancel", orderId, amount, otherSpelling), LIVE, START, deadline, false);
    }

    private static Delivery order(String orderId, Origin origin) {
        return new Delivery(new OrderEvent.Created("create", orderId, PRICE, Payer.NONE), origin, START);
    }

    private static LedgerInput command(String id, Delivery delivery) {
        ReplyRequest.Kind kind =
                delivery.event() instanceof OrderEvent.Created ? ReplyRequest.Kind.CHARGE : ReplyRequest.Kind.CANCEL;
        return new LedgerInput.Command(delivery, new ReplyRequest(id, kind, "replies", Map.of()));
    }

    private boolean isToBeRefunded(String orderId) {
        return ((State.Charging) payment(orderId).state()).cancellation() != null;
    }

    private Payment payment(String orderId) {
        return payments.getOrDefault(orderId, Payment.unseen(orderId));
    }

    private void give(LedgerInput... inputs) {
        for (LedgerInput input : inputs) {
            read(
                    input,
                    input instanceof LedgerInput.Request request
                            ? new At(request.delivery().event().eventId())
                            : null);
        }
    }

    private void deadlinePasses(String orderId) {
        follow(machine.overdue(payment(orderId)), null);
    }

    private void readLog() {
        for (Decision.Log next = log.poll(); next != null; next = log.poll()) {
            read(next.input(), next.place());
        }
    }

    private void read(LedgerInput input, Place place) {
        follow(machine.decide(payment(input.orderId()), input, place, START), place);
    }

    private void follow(Decision decision, Place place) {
        String orderId = decision.payment().orderId();
        payments.put(orderId, decision.payment());
        for (Decision.Effect effect : decision.effects()) {
            if (effect instanceof Decision.Log next) {
                log.add(next);
            } else if (effect instanceof Decision.Tell tell) {
                said.add(tell.outcome().type().eventType() + " of "
                        + tell.outcome().orderId());
            } else if (effect instanceof Decision.Refuse refuse) {
                At at = (At) (refuse.held() == null ? place : refuse.held().place());
                said.add(refuse.refusal().reason().code() + " for " + at.eventId() + " of " + orderId);
            } else if (effect instanceof Decision.Answer answer) {
                Reply reply = answer.reply();
                said.add(reply.request().id() + (reply.isSuccess() ? " succeeds: " : " fails: ") + reply.reason());
            }
        }
    }
}
