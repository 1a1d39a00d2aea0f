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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers what an outsider could see, and runs the four checkers after every step that adds to it. */
final class Judge {
    private final World world;
    private final Map<String, Evidence> orders = new LinkedHashMap<>();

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

    void requireSettled() {
        orders.values().forEach(order -> require(order.brokenOnceSettled()));
    }

    private Evidence of(String orderId) {
        return orders.computeIfAbsent(
                Shop.unpadded(orderId),
                id -> new Evidence(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
    }

    private static void require(List<Violation> violations) {
        if (!violations.isEmpty()) {
            throw new Broken(violations.get(0).toString());
        }
    }
}
