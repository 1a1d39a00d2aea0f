package dev.payonce.payment;

import java.math.BigDecimal;
import java.util.Currency;
import org.jspecify.annotations.Nullable;

/**
 * An amount that an event states about an order which it does not price. Without a currency it is in the order's, so
 * only the ledger can tell how much it is.
 */
public record StatedAmount(
        BigDecimal value, boolean inMinorUnits, @Nullable Currency currency) {
    /** An amount in another currency is not below, nor is one that only lacks the rounding that the charge had. */
    public boolean isBelow(Money money) {
        BigDecimal minor =
                inMinorUnits ? value : value.movePointRight(money.currency().getDefaultFractionDigits());
        return (currency == null || currency.equals(money.currency()))
                && minor.compareTo(BigDecimal.valueOf(money.minor() - 1)) <= 0;
    }
}
