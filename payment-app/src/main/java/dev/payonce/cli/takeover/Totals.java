package dev.payonce.cli.takeover;

import dev.payonce.payment.Money;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A count of amounts, with their sum in each currency. */
final class Totals {
    private final Map<String, BigDecimal> sums = new TreeMap<>();
    private long count;

    static Totals of(Stream<Money> amounts) {
        Totals totals = new Totals();
        amounts.forEach(amount -> {
            totals.count++;
            totals.sums.merge(amount.currencyCode(), amount.major(), BigDecimal::add);
        });
        return totals;
    }

    @Override
    public String toString() {
        return count == 0
                ? "0"
                : sums.entrySet().stream()
                        .map(sum -> sum.getValue().toPlainString() + " " + sum.getKey())
                        .collect(Collectors.joining(" and ", count + ", for ", ""));
    }
}
