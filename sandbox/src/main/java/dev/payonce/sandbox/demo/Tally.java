package dev.payonce.sandbox.demo;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.payonce.promises.Booked;
import dev.payonce.promises.Evidence;
import dev.payonce.promises.Heard;
import dev.payonce.sandbox.evidence.Summary;
import dev.payonce.sandbox.service.DeadThread;
import dev.payonce.sandbox.shop.Order;
import dev.payonce.sandbox.shop.OrderStatus;
import dev.payonce.sandbox.shop.Shop;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The shop's database, the bank's books and the topics, side by side. Only the dead threads are the service's own word.
 *
 * @param deliveries the records on the orders topic
 * @param itemsGone how far the stock has fallen
 */
record Tally(List<Order> orders, long itemsGone, long deliveries, Evidence evidence, List<DeadThread> deaths) {

    private boolean balances() {
        return Summary.of(evidence).isClean()
                && count(OrderStatus::isOpen) == 0
                && itemsGone == count(OrderStatus::holdsStock)
                && moneyAtBank() == moneyByShop();
    }

    /** Nothing on the bad day cuts the service off from Kafka, so no death is excused. */
    boolean passes() {
        return balances() && deaths.isEmpty();
    }

    void show(Screen screen) {
        row(screen, "Orders", orders.size(), "database: " + kinds(orders, Order::status));
        row(screen, "Deliveries", deliveries, "orders topic: creations, cancellations and their repeats");
        row(screen, "Charges", succeeded(Booked.Kind.CHARGE).count(), "bank's books");
        row(screen, "Refunds", succeeded(Booked.Kind.REFUND).count(), "bank's books");
        row(screen, "Outcomes", evidence.heard().size(), "saga topic: " + kinds(evidence.heard(), Heard::type));
        row(screen, "Double charges", doubleCharges(), "");
        row(screen, "Lost", lost(), "");
        row(screen, "Dead letters", evidence.deadLetters().size(), "");
        row(screen, "Dead threads", deaths.size(), "PayOnce's log");
        screen.line("");
        screen.line("The bank holds %,d %s; the shop has sold for %,d.", moneyAtBank(), Shop.CURRENCY, moneyByShop());
        screen.line("%,d items have left the stock, for %,d orders.", itemsGone, count(OrderStatus::holdsStock));
        evidence.brokenOnceSettled().stream().limit(5).forEach(violation -> screen.line("%s", violation));
        screen.verdict(balances(), balances() ? "The books balance." : "The books do not balance.");
        if (!deaths.isEmpty()) {
            screen.verdict(false, "A stream thread died: " + deaths.get(0).cause());
        }
    }

    private long doubleCharges() {
        return succeeded(Booked.Kind.CHARGE).count()
                - succeeded(Booked.Kind.CHARGE).map(Booked::orderId).distinct().count();
    }

    private long lost() {
        Set<String> answered = evidence.heard().stream().map(Heard::orderId).collect(toSet());
        return orders.stream()
                .filter(order -> order.status() != OrderStatus.OUT_OF_STOCK)
                .filter(order -> !answered.contains(Long.toString(order.id())))
                .count();
    }

    private long moneyAtBank() {
        return succeeded(Booked.Kind.CHARGE).mapToLong(Booked::amountMinor).sum()
                - succeeded(Booked.Kind.REFUND).mapToLong(Booked::amountMinor).sum();
    }

    private long moneyByShop() {
        return orders.stream()
                .filter(order -> order.status() == OrderStatus.CONFIRMED || order.status() == OrderStatus.REFUND_FAILED)
                .mapToLong(Order::total)
                .sum();
    }

    private long count(Predicate<OrderStatus> status) {
        return orders.stream().map(Order::status).filter(status).count();
    }

    private Stream<Booked> succeeded(Booked.Kind kind) {
        return evidence.books().stream().filter(line -> line.kind() == kind && line.succeeded());
    }

    private static void row(Screen screen, String title, long count, String source) {
        screen.line("%-15s%,7d   %s", title, count, source);
    }

    private static <T, K extends Enum<K>> String kinds(List<T> items, Function<T, K> kind) {
        return items.stream().collect(groupingBy(kind, TreeMap::new, counting())).entrySet().stream()
                .map(count -> String.format(Locale.ROOT, "%,d %s", count.getValue(), count.getKey()))
                .collect(joining(", "))
                .toLowerCase(Locale.ROOT);
    }
}
