package dev.payonce.promises;

import static dev.payonce.promises.Promise.when;

import java.util.stream.Stream;

/** An order is charged at most once, by us or by the previous system, and only for what it cost. */
final class Once implements Promise {

    @Override
    public Stream<String> brokenSoFar(OrderHistory order) {
        return Stream.concat(
                when(order.charges().filter(Booked::movesMoney).count() > 1, "was charged more than once"),
                when(
                        !order.ourCharges().allMatch(charge -> wasAskedFor(charge, order)),
                        "has a charge that nobody asked for"));
    }

    @Override
    public Stream<String> stillOwed(OrderHistory order) {
        return Stream.empty();
    }

    private static boolean wasAskedFor(Booked charge, OrderHistory order) {
        return order.creations()
                .anyMatch(created -> created.costs(charge.amountMinor(), charge.currency())
                        && (created.origin() == Sent.Origin.LIVE || order.wasReleased()));
    }
}
