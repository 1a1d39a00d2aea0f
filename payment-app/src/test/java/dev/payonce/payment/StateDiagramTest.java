package dev.payonce.payment;

import dev.payonce.Manual;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Draws the states by giving the real machine every kind of input in every state that it can reach. */
class StateDiagramTest {
    private static final String ORDER = "101";
    private static final Money PRICE = Money.of(500, "USD");
    private static final long NOW = 1_000_000;

    private final PaymentMachine machine = new PaymentMachine(new PaymentIds("shop"), new BankTerms(1_000, 100_000));
    private final Map<String, Set<String>> moves = new TreeMap<>();
    private final Set<String> met = new HashSet<>();
    private final Queue<Payment> toVisit = new ArrayDeque<>(List.of(Payment.unseen(ORDER)));

    @Test
    void theManualShowsEveryMoveThatTheMachineMakes() throws IOException {
        while (!toVisit.isEmpty()) {
            visit(toVisit.remove());
        }
        StringBuilder diagram = new StringBuilder("stateDiagram-v2\n");
        moves.forEach((move, causes) -> diagram.append("  " + move + ": " + String.join(", ", causes) + "\n"));
        Manual.assertDiagram("design.md", "## A payment's life", diagram.toString());
    }

    private void visit(Payment payment) {
        if (payment.state() instanceof State.Unseen) {
            StatedAmount part = new StatedAmount(BigDecimal.ONE, true, null);
            OrderEvent partly = new OrderEvent.Cancelled("e3", ORDER, part, null);
            Payment waiting = machine.decide(
                            payment, new LedgerInput.Delivery(partly, LedgerInput.Origin.LIVE, NOW, NOW, false), NOW)
                    .payment();
            give(waiting, "created and cancelled in part", created(PRICE, LedgerInput.Origin.LIVE));
        }
        give(payment, "created", created(PRICE, LedgerInput.Origin.LIVE));
        give(payment, "created free", created(Money.of(0, "USD"), LedgerInput.Origin.LIVE));
        give(payment, "snapshot row", created(PRICE, LedgerInput.Origin.SNAPSHOT));
        give(payment, "before CHARGE_FROM", created(PRICE, LedgerInput.Origin.BEFORE_CHARGE_FROM));
        give(
                payment,
                "cancelled",
                new LedgerInput.Delivery(new OrderEvent.Cancelled("e2", ORDER), LedgerInput.Origin.LIVE, NOW));
        give(
                payment,
                "cancelled",
                new LedgerInput.Delivery(
                        new OrderEvent.Cancelled("e2", ORDER), LedgerInput.Origin.LIVE, NOW, NOW, false));
        give(payment, "imported", new LedgerInput.Import(ORDER, PRICE, "old"));
        give(payment, "deadline", new LedgerInput.Overdue(ORDER, NOW));
        give(payment, "operator", new LedgerInput.OperatorRequest(ORDER, LedgerInput.Action.RELEASE, 0, "", NOW));
        give(
                payment,
                "operator",
                new LedgerInput.OperatorRequest(
                        ORDER, LedgerInput.Action.RETRY_REFUND, Transfer.FIRST_REFUND, "", NOW));
        if (payment.state() instanceof State.Open open) {
            BankCall call = new BankCall.Send(machine.nextCall(ORDER, open, NOW).subject(), "key", Long.MAX_VALUE);
            Moment moment = new Moment(NOW, 0, true);
            for (BankAnswer.Standing standing : BankAnswer.Standing.values()) {
                BankAnswer entry = new BankAnswer.Entry("id", PRICE.minor(), "USD", standing, null);
                record(payment, standing.name().toLowerCase(Locale.ROOT), machine.decide(payment, call, entry, moment));
            }
            record(payment, "no answer", machine.decide(payment, call, new BankAnswer.Unknown(""), moment));
        }
    }

    private void give(Payment payment, String cause, LedgerInput input) {
        record(payment, cause, machine.decide(payment, input, NOW));
    }

    private void record(Payment from, String cause, Decision decision) {
        Payment to = decision.payment();
        if (!name(from).equals(name(to))) {
            moves.computeIfAbsent(name(from) + " --> " + name(to), move -> new TreeSet<>())
                    .add(cause);
        }
        boolean cancelled = to.history().stream().anyMatch(step -> step.kind() == Step.Kind.CANCEL_REQUESTED);
        if (met.add(name(to) + cancelled + to.state().order())) {
            toVisit.add(to);
        }
    }

    private static LedgerInput created(Money amount, LedgerInput.Origin origin) {
        return new LedgerInput.Delivery(new OrderEvent.Created("e1", ORDER, amount, Payer.NONE), origin, NOW);
    }

    private static String name(Payment payment) {
        return payment.state() instanceof State.Unseen
                ? "[*]"
                : payment.status().code();
    }
}
