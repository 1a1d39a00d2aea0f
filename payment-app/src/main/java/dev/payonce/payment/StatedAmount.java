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
    /** An amount in another currency is not below. */
    public boolean isBelow(Money money) {
        return (currency == null || currency.equals(money.currency()))
                && value.compareTo(inMinorUnits ? BigDecimal.valueOf(money.minor()) : money.major()) < 0;
    }
}
