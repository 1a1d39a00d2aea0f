package dev.payonce.simulation;

import static dev.payonce.simulation.World.TIMEOUT;

import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.LedgerInput.Origin;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import dev.payonce.promises.Sent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The shop, its connector and our stateless intake: a few orders, delivered at least once and in any order. */
final class Shop {
    final List<String> orderIds = new ArrayList<>();

    private final World world;
    private final Cluster cluster;
    private final Judge judge;
    private final Orchestrator orchestrator;
    private final Set<String> orchestrated = new HashSet<>();
    private final List<Runnable> repeats = new ArrayList<>();

    /** The judge hears of these only when they are released, so a charge before that is one that nobody asked for. */
    private final Map<String, Sent> notOursToCharge = new HashMap<>();

    Shop(World world, Cluster cluster, Judge judge, Orchestrator orchestrator) {
        this.world = world;
        this.cluster = cluster;
        this.judge = judge;
        this.orchestrator = orchestrator;
        for (int left = world.dice.oneOf(1, 1, 2, 3); left > 0; left--) {
            plan("order" + orderIds.size());
        }
    }

    boolean isOrchestrated(String orderId) {
        return orchestrated.contains(orderId);
    }

    void released(String orderId) {
        Sent creation = notOursToCharge.get(orderId);
        if (creation != null) {
            judge.sent(creation);
        }
        judge.withdrawExcuses(orderId);
    }

    void repeatEverything() {
        repeats.forEach(Runnable::run);
    }

    private void plan(String orderId) {
        boolean reusesId = !orderIds.isEmpty() && world.strikes(Fault.REUSED_EVENT_ID);
        orderIds.add(orderId);
        if (world.dice.chance(0.25)) {
            orchestrated.add(orderId);
        }
        Money amount = Money.of(world.dice.chance(0.03) ? 0 : 100 + world.dice.below(900), "EUR");
        OrderEvent.Created created = created(reusesId ? "create-order0" : "create-" + orderId, orderId, amount);
        Origin origin = anyOrigin();
        long createdIn = world.dice.upTo(world.stormLength / 4);
        if (origin == Origin.LIVE) {
            publishLive(created, createdIn);
        } else {
            notOursToCharge.put(orderId, asSent(created));
            judge.excuse(orderId, "external");
            publish(created, origin, createdIn);
        }
        if (world.dice.chance(0.5)) {
            long cancelledIn = world.dice.chance(0.1) ? 0 : createdIn + world.dice.upTo(anyWhile());
            publishLive(new OrderEvent.Cancelled("cancel-" + orderId, orderId), cancelledIn);
        }
    }

    private void publishLive(OrderEvent event, long delay) {
        String orderId = event.orderId();
        publish(event, event instanceof OrderEvent.Cancelled ? anyOrigin() : Origin.LIVE, delay);
        List<OrderEvent> variants = new ArrayList<>(List.of(event));
        if (world.strikes(Fault.NEW_EVENT_ID)) {
            variants.add(
                    event instanceof OrderEvent.Created created
                            ? created("create-again-" + orderId, orderId, created.amount())
                            : new OrderEvent.Cancelled("cancel-again-" + orderId, orderId));
        }
        if (event instanceof OrderEvent.Created && world.strikes(Fault.CONFLICTING_AMOUNT)) {
            variants.add(created("change-" + orderId, orderId, Money.of(5_000, "EUR")));
        }
        variants.forEach(variant -> judge.sent(asSent(variant)));
        variants.stream().skip(1).forEach(other -> publish(other, Origin.LIVE, delay + world.dice.upTo(anyWhile())));
    }

    private void publish(OrderEvent event, Origin origin, long delay) {
        world.after(delay, () -> deliver(event, origin));
        // A connector gives a redelivered row a new record time, which may lie after CHARGE_FROM.
        Runnable repeat = () -> deliver(event, origin == Origin.SNAPSHOT ? origin : Origin.LIVE);
        repeats.add(repeat);
        while (world.strikes(Fault.REDELIVERY)) {
            world.after(delay + world.dice.upTo(anyWhile()), repeat);
        }
    }

    private void deliver(OrderEvent event, Origin origin) {
        long age = world.strikes(Fault.OLD_RECORD) ? world.dice.upTo(2 * world.terms.keyLifetime()) : 0;
        LedgerInput.Delivery delivery = new LedgerInput.Delivery(event, origin, world.now() + world.skew() - age);
        LedgerInput input = isOrchestrated(event.orderId()) && origin != Origin.SNAPSHOT
                ? orchestrator.command(delivery)
                : delivery;
        cluster.route(input);
    }

    private Origin anyOrigin() {
        return world.dice.chance(0.9)
                ? Origin.LIVE
                : world.dice.chance(0.5) ? Origin.SNAPSHOT : Origin.BEFORE_CHARGE_FROM;
    }

    private long anyWhile() {
        return world.dice.chance(0.5) ? TIMEOUT : world.stormLength;
    }

    private static OrderEvent.Created created(String eventId, String orderId, Money amount) {
        return new OrderEvent.Created(eventId, orderId, amount, Payer.NONE);
    }

    private static Sent asSent(OrderEvent event) {
        return event instanceof OrderEvent.Created created
                ? new Sent.Created(
                        event.eventId(),
                        event.orderId(),
                        created.amount().minor(),
                        created.amount().currencyCode())
                : new Sent.Cancelled(event.eventId(), event.orderId());
    }
}
