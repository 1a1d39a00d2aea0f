package dev.payonce.simulation;

import static dev.payonce.simulation.World.TIMEOUT;

import dev.payonce.payment.BankTerms;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import dev.payonce.payment.StatedAmount;
import dev.payonce.promises.Sent;
import dev.payonce.promises.Sent.Origin;
import dev.payonce.topology.stage.ChargeFrom;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The shop, its previous payment system, its connector and our stateless intake: a few orders, delivered at least once
 * and in any order.
 */
final class Shop {
    /** Puts an id on the other partition. */
    private static final String PADDING = "_";

    final List<String> orderIds = new ArrayList<>();

    private final World world;
    private final Cluster cluster;
    private final Books books;
    private final Judge judge;
    private final Orchestrator orchestrator;
    private final boolean takesOver;
    private final ChargeFrom chargeFrom;
    private final Set<String> orchestrated = new HashSet<>();
    private final Set<String> cancelledElsewhere = new HashSet<>();
    private final List<Runnable> repeats = new ArrayList<>();
    private final List<Row> topic = new ArrayList<>();

    private record Row(OrderEvent event, boolean snapshot, long time) {}

    Shop(World world, Cluster cluster, Books books, Judge judge, Orchestrator orchestrator) {
        this.world = world;
        this.cluster = cluster;
        this.books = books;
        this.judge = judge;
        this.orchestrator = orchestrator;
        this.takesOver = world.dice.chance(0.5);
        this.chargeFrom = takesOver
                ? new ChargeFrom(world.now() - 2 * world.terms.keyLifetime(), Duration.ofMillis(anyWhile()))
                : ChargeFrom.BEGINNING.withPatience(Duration.ofMillis(anyWhile()));
        world.note(chargeFrom::toString);
        for (int left = world.dice.oneOf(1, 1, 2, 3); left > 0; left--) {
            plan("order" + orderIds.size());
        }
    }

    static String unpadded(String orderId) {
        return orderId.replace(PADDING, "");
    }

    boolean isOrchestrated(String orderId) {
        return orchestrated.contains(unpadded(orderId));
    }

    void repeatEverything() {
        repeats.forEach(Runnable::run);
    }

    boolean wasCancelledElsewhere(String orderId) {
        return cancelledElsewhere.contains(orderId);
    }

    void readAgain() {
        topic.forEach(row -> cluster.route(decode(row)));
    }

    /** A dead letter's replay goes straight to the ledger. */
    void replay(String eventId) {
        topic.stream()
                .filter(row -> row.event().eventId().equals(eventId))
                .reduce((first, last) -> last)
                .ifPresent(row -> cluster.toLedger(decode(row)));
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
            planLive(created, createdIn);
        } else {
            planOld(created, origin, createdIn);
        }
        if (world.dice.chance(0.5)) {
            planCancellation(created, world.dice.chance(0.15) ? 0 : createdIn + world.dice.upTo(anyWhile()));
        }
    }

    private void planLive(OrderEvent.Created created, long delay) {
        publish(created, Origin.LIVE, delay);
        mayRepeatUnderAnotherId(created, delay);
        // Read again, the other amount may come first, and then stays open beside the first one's charge.
        if (!world.losesLedger && world.strikes(Fault.CONFLICTING_AMOUNT)) {
            OrderEvent changed = created("change-" + created.orderId(), created.orderId(), Money.of(5_000, "EUR"));
            publish(changed, Origin.LIVE, delay + world.dice.upTo(anyWhile()));
        }
    }

    /** With {@code beginning} the operator has said that nothing was charged, so only a take-over has old charges. */
    private void planOld(OrderEvent.Created created, Origin origin, long soonest) {
        if (takesOver && !created.amount().isZero() && world.dice.chance(0.6)) {
            books.chargedByThePreviousSystem(created.orderId(), created.amount());
        }
        if (!world.strikes(Fault.OLD_ORDER_REMOVED)) {
            long delay = soonest + (world.strikes(Fault.OLD_ORDER_LATE) ? world.dice.upTo(world.stormLength) : 0);
            publish(created, origin, delay);
            mayRepeatUnderAnotherId(created, delay);
        }
    }

    private void mayRepeatUnderAnotherId(OrderEvent.Created first, long delay) {
        if (world.strikes(Fault.NEW_EVENT_ID)) {
            OrderEvent again = created("create-again-" + first.orderId(), first.orderId(), first.amount());
            publish(again, Origin.LIVE, delay + world.dice.upTo(anyWhile()));
        }
    }

    private void planCancellation(OrderEvent.Created order, long delay) {
        String orderId = order.orderId();
        String spelling = orderId;
        String other = null;
        if (world.strikes(Fault.OTHER_SPELLING)) {
            spelling = world.dice.chance(0.7) ? orderId + PADDING : orderId;
            other = spelling.equals(orderId) ? orderId + PADDING : orderId;
        }
        boolean small = world.strikes(Fault.SMALL_CANCELLATION);
        long price = order.amount().minor();
        StatedAmount amount = price > 0 && (small || world.dice.chance(0.2))
                ? new StatedAmount(BigDecimal.valueOf(small ? price - 1 : price), true, null)
                : null;
        Origin origin = anyOrigin();
        publish(new OrderEvent.Cancelled("cancel-" + orderId, spelling, amount, other), origin, delay);
        if (origin != Origin.LIVE) {
            cancelledElsewhere.add(orderId);
            if (!small && books.wasChargedBefore(orderId)) {
                books.refundedByThePreviousSystem(orderId);
            }
        }
        if (small ? world.dice.chance(0.5) : world.strikes(Fault.NEW_EVENT_ID)) {
            OrderEvent again = new OrderEvent.Cancelled("cancel-again-" + orderId, spelling, null, other);
            publish(again, Origin.LIVE, delay + world.dice.upTo(anyWhile()));
        }
        if (books.wasChargedBefore(orderId)) {
            world.saw(Sight.OLD_CHARGE_CANCELLED);
        }
    }

    private void publish(OrderEvent event, Origin origin, long delay) {
        judge.sent(asSent(event, origin));
        world.after(delay, () -> deliver(event, origin));
        // A connector gives a redelivered row a new record time, which may lie after CHARGE_FROM.
        Runnable repeat = () -> deliver(event, origin == Origin.SNAPSHOT ? origin : Origin.LIVE);
        repeats.add(repeat);
        while (world.strikes(Fault.REDELIVERY)) {
            world.after(delay + world.dice.upTo(anyWhile()), repeat);
        }
    }

    private void deliver(OrderEvent event, Origin origin) {
        long lifetime = world.terms.keyLifetime();
        long time = world.now() + world.skew();
        if (origin == Origin.BEFORE_CHARGE_FROM) {
            time = chargeFrom.millis() - 1;
        } else if (world.strikes(Fault.OLD_RECORD)) {
            time -= world.dice.upTo(2 * lifetime);
        } else if (world.strikes(Fault.RECORD_FROM_THE_FUTURE)) {
            time += world.dice.upTo(2 * lifetime);
        }
        Row row = new Row(event, origin == Origin.SNAPSHOT, time);
        topic.add(row);
        cluster.route(decode(row));
    }

    private LedgerInput decode(Row row) {
        ChargeFrom intake = world.isLedgerDoubted() ? chargeFrom.withIncompleteLedger() : chargeFrom;
        if (!world.logsNoTerms) {
            intake = intake.withTerms(
                    world.strikes(Fault.LOGGED_LIFETIME_TOO_LONG)
                            ? new BankTerms(TIMEOUT, 3 * world.terms.keyLifetime())
                            : world.anySettings());
        }
        LedgerInput.Delivery delivery =
                intake.deliveryOf(row.event(), row.snapshot(), row.time(), world.now() + world.skew());
        return isOrchestrated(delivery.orderId()) && !row.snapshot() ? orchestrator.command(delivery) : delivery;
    }

    private Origin anyOrigin() {
        if (world.dice.chance(takesOver ? 0.8 : 0.95)) {
            return Origin.LIVE;
        }
        return takesOver && world.dice.chance(0.6) ? Origin.BEFORE_CHARGE_FROM : Origin.SNAPSHOT;
    }

    private long anyWhile() {
        return world.dice.chance(0.5) ? TIMEOUT : world.stormLength;
    }

    private static OrderEvent.Created created(String eventId, String orderId, Money amount) {
        return new OrderEvent.Created(eventId, orderId, amount, Payer.NONE);
    }

    private static Sent asSent(OrderEvent event, Origin origin) {
        if (event instanceof OrderEvent.Created created) {
            Money amount = created.amount();
            return new Sent.Created(event.eventId(), event.orderId(), amount.minor(), amount.currencyCode(), origin);
        }
        OrderEvent.Cancelled cancelled = (OrderEvent.Cancelled) event;
        Long stated =
                cancelled.amount() == null ? null : cancelled.amount().value().longValueExact();
        return new Sent.Cancelled(event.eventId(), event.orderId(), stated, cancelled.otherSpelling(), origin);
    }
}
