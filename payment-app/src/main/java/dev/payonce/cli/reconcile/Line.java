package dev.payonce.cli.reconcile;

import dev.payonce.payment.BankAnswer;
import java.math.BigDecimal;
import java.util.Currency;

/**
 * A charge or refund on the statement.
 *
 * @param number of its line in the file
 * @param minor negative if the statement writes it so
 * @param orderId empty if the statement does not say, like {@code id}
 */
public record Line(
        long number,
        String reference,
        long minor,
        Currency currency,
        BankAnswer.Standing standing,
        String id,
        String orderId) {
    @Override
    public String toString() {
        return "line %d (%s%s %s)"
                .formatted(
                        number,
                        id.isEmpty() ? "" : id + ", ",
                        BigDecimal.valueOf(minor, currency.getDefaultFractionDigits())
                                .toPlainString(),
                        currency);
    }
}
