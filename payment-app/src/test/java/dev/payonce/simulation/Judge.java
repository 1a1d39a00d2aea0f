package dev.payonce.simulation;

import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Outcome;
import dev.payonce.payment.Refusal;
import dev.payonce.promises.Booked;
import dev.payonce.promises.DeadLetter;
import dev.payonce.promises.Evidence;
import dev.payonce.promises.Heard;
import dev.payonce.promises.Sent;
import dev.payonce.promises.Violation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers what an outsider could see, and runs the four checkers after every step that adds to it. */
final class Judge {
    private final World world;
    private final Map<String, Evidence> orders = new LinkedHashMap<>();

    /** What a lost ledger had told the saga, and no look-up can tell its successor. */
    private final Set<Heard> traceless = new HashSet<>();

    private int losses;

    Judge(World world) {
        this.world = world;
    }

    void sent(Sent event) {
        List<Sent> sent = of(event.orderId()).sent();
        if (!sent.contains(event)) {
            sent.add(event);
        }
    }

    void booked(Booked line) {
        world.note(() -> "bank books " + line);
        Evidence order = of(line.orderId());
        if (order.heard().removeIf(outcome -> traceless.contains(outcome) && isOverturned(outcome, line))) {
            world.saw(Sight.TRACELESS_OUTCOME_OVERTURNED);
        }
        order.books().removeIf(earlier -> earlier.id().equals(line.id()));
        order.books().add(line);
        require(order.brokenSoFar());
    }

    void heard(Outcome outcome) {
        world.note(() -> "saga hears " + outcome.type() + " of " + outcome.orderId());
        world.saw(outcome.type());
        if ("unknown_order".equals(outcome.reason())) {
            world.saw(Sight.CANCEL_CAME_FIRST);
        }
        Money amount = outcome.amount();
        Evidence order = of(outcome.orderId());
        if (order.heard().stream().anyMatch(earlier -> earlier.eventId().equals(outcome.eventId()))) {
            world.saw(Sight.OUTCOME_TOLD_AGAIN);
        }
        order.heard()
                .add(new Heard(
                        Heard.Type.of(outcome.type().eventType()),
                        outcome.eventId(),
                        outcome.causedBy(),
                        outcome.orderId(),
                        amount == null ? null : amount.minor(),
                        amount == null ? null : amount.currencyCode(),
                        outcome.chargeId(),
                        outcome.reason()));
        require(order.brokenSoFar());
    }

    void deadLetter(LedgerInput refused, Refusal.Reason reason) {
        OrderEvent event = ((LedgerInput.Request) refused).delivery().event();
        world.note(() -> "dead letter " + reason + " for " + event);
        world.saw(reason);
        of(event.orderId()).deadLetters().add(new DeadLetter(event.orderId(), event.eventId(), reason.code()));
    }

    void released(String orderId) {
        sent(new Sent.Released("release-" + losses, orderId));
    }

    void releaseWasRefused(String orderId) {
        of(orderId).sent().remove(new Sent.Released("release-" + losses, orderId));
    }

    /**
     * The promises' one exception: an order that was cancelled before the bank saw it, or anything that was written
     * off, may be sent after all. The outcome that this overturns is then struck from the evidence.
     */
    void ledgerLost(List<String> orderIds) {
        losses++;
        for (String orderId : orderIds) {
            sent(new Sent.LedgerLost("loss-" + losses, orderId));
            Evidence order = of(orderId);
            boolean unknownToBank = order.books().stream().allMatch(line -> line.status() == Booked.Status.REFUSED);
            order.heard().stream()
                    .filter(outcome -> Operator.REASON.equals(outcome.reason())
                            || (unknownToBank && outcome.type() == Heard.Type.CANCELLED))
                    .forEach(traceless::add);
        }
    }

    /** Takes back the letters that a replay may cure, and gives their events' ids. */
    List<String> replayExternal(String orderId) {
        List<DeadLetter> letters = of(orderId).deadLetters().stream()
                .filter(letter -> letter.reason().equals(Refusal.Reason.EXTERNAL_ORDER.code()))
                .toList();
        of(orderId).deadLetters().removeAll(letters);
        return letters.stream().map(DeadLetter::eventId).distinct().toList();
    }

    void requireSettled() {
        orders.values().forEach(order -> require(order.brokenOnceSettled()));
    }

    private Evidence of(String orderId) {
        return orders.computeIfAbsent(
                Shop.unpadded(orderId),
                id -> new Evidence(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
    }

    private static boolean isOverturned(Heard outcome, Booked line) {
        return line.ours() && (outcome.type() == Heard.Type.REFUND_FAILED) == (line.kind() == Booked.Kind.REFUND);
    }

    private static void require(List<Violation> violations) {
        if (!violations.isEmpty()) {
            throw new Broken(violations.get(0).toString());
        }
    }
}
