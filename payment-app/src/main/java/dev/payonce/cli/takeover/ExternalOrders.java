package dev.payonce.cli.takeover;

import com.google.common.collect.Lists;
import dev.payonce.cli.takeover.ExternalOrder.Cause;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.LedgerLog;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Money;
import dev.payonce.payment.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The external orders, to be listed or released by period. */
public final class ExternalOrders {
    private static final String COLUMNS = "%-24s  %-24s  %-18s  %-9s  %20s  %s";
    private static final int CHUNK = 10_000;

    private final List<ExternalOrder> all;
    private final Consumer<String> say;

    ExternalOrders(Collection<ExternalOrder> all, Consumer<String> say) {
        this.all = all.stream()
                .sorted(Comparator.comparing(
                                (ExternalOrder order) -> order.recordTime().orElse(Instant.MIN))
                        .thenComparing(ExternalOrder::orderId))
                .toList();
        this.say = say;
    }

    /** The ledger knows only when it set an order aside, so the time of its record is read from the orders topics. */
    public static ExternalOrders read(KafkaSettings kafka, OutboxDecoder decoder, Consumer<String> say) {
        Map<String, ExternalOrder> orders = new HashMap<>();
        new LedgerLog(kafka).forEachPayment(payment -> {
            if (payment.state() instanceof State.External external) {
                orders.put(payment.orderId(), new ExternalOrder(payment, external));
            }
        });
        if (!orders.isEmpty()) {
            new OrderRecords(kafka, decoder).showTo(orders);
        }
        return new ExternalOrders(orders.values(), say);
    }

    public void list(Period period) {
        List<ExternalOrder> chosen = all.stream().filter(period::holds).toList();
        say.accept(COLUMNS.formatted("Record", "Set aside", "Cause", "Cancelled", "Amount", "Order"));
        for (ExternalOrder order : chosen) {
            say.accept(COLUMNS.formatted(
                    order.recordTime().map(Instant::toString).orElse("unknown"),
                    order.setAsideAt(),
                    order.cause().code(),
                    order.isCancelled() ? "yes" : "no",
                    order.amount().map(Money::toString).orElse("unknown"),
                    order.orderId()));
        }
        say.accept("External orders: %d. Not cancelled: %s.".formatted(chosen.size(), uncancelled(chosen)));
        sayUndated(period);
    }

    /** Says what a release of the period would do, and gives the orders that it would take. */
    public List<String> preview(Period period) {
        List<ExternalOrder> chosen =
                new ArrayList<>(all.stream().filter(period::holds).toList());
        leaveOut(
                chosen,
                Cause.SNAPSHOT_ROW,
                "snapshot rows, whose orders may be far older than their records. See dead-letters replay --release.");
        leaveOut(chosen, Cause.CANCELLATION_ONLY, "of which only a cancellation has come. Release those one by one.");
        sayUndated(period);
        say.accept("To be charged: " + uncancelled(chosen) + ".");
        say.accept("To be reported to the saga as cancelled: "
                + chosen.stream().filter(ExternalOrder::isCancelled).count() + ".");
        return chosen.stream().map(ExternalOrder::orderId).toList();
    }

    /** Asking twice is safe, because only an order that is still external takes a release. */
    public void release(List<String> orderIds, LedgerLog log) {
        long now = Instant.now().toEpochMilli();
        for (List<String> chunk : Lists.partition(orderIds, CHUNK)) {
            log.append(chunk.stream()
                    .map(orderId -> new LedgerInput.OperatorRequest(orderId, LedgerInput.Action.RELEASE, 0, "", now))
                    .toList());
        }
        say.accept("Asked the service to release %d. They leave the list once it has.".formatted(orderIds.size()));
    }

    private void leaveOut(List<ExternalOrder> chosen, Cause cause, String why) {
        int before = chosen.size();
        if (chosen.removeIf(order -> order.cause() == cause)) {
            say.accept("Left out " + (before - chosen.size()) + " " + why);
        }
    }

    private void sayUndated(Period period) {
        long undated = all.stream().filter(order -> !period.canDate(order)).count();
        if (undated > 0) {
            say.accept("Left out " + undated + " of unknown time: their records are not on the orders topic, or these"
                    + " settings do not read them. --or-set-aside dates them by when they were set aside.");
        }
    }

    private static Totals uncancelled(List<ExternalOrder> orders) {
        return Totals.of(
                orders.stream().filter(order -> !order.isCancelled()).flatMap(order -> order.amount().stream()));
    }
}
