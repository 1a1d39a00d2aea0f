package dev.payonce.outbox;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.payonce.payment.Money;
import dev.payonce.payment.Refusal.Reason;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.regex.Pattern;

/** Finds the amount of an event, exactly. */
final class Amounts {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final Pattern DOT_MAY_GROUP_THOUSANDS = Pattern.compile("[1-9]\\d{0,2}\\.\\d{3}");
    private static final BigDecimal NOISE = new BigDecimal("0.000001");
    private static final BigDecimal MAX_MINOR = BigDecimal.valueOf(Long.MAX_VALUE);

    private final InputSettings settings;
    private final Pointer field;
    private final Currencies currencies;

    Amounts(InputSettings settings) {
        this.settings = settings;
        this.field = new Pointer(settings.amountField());
        this.currencies = new Currencies(settings);
    }

    Money of(Row row) {
        Node amount = field.in(row.payload());
        String digits = digits(amount);
        Currency currency = currencies.of(row);
        int decimals = settings.inMinorUnits() ? 0 : currency.getDefaultFractionDigits();
        if (amount instanceof Node.Text
                && decimals != 3
                && DOT_MAY_GROUP_THOUSANDS.matcher(digits).matches()) {
            throw refuse("is text whose dot may mark decimals or thousands. Have the producer send a JSON number.");
        }
        try {
            return new Money(minorUnits(new BigDecimal(digits), decimals), currency);
        } catch (NumberFormatException | ArithmeticException e) {
            throw outOfRange();
        }
    }

    private String digits(Node amount) {
        if (!amount.exists()) {
            throw refuse("is absent. Point AMOUNT_FIELD at the amount to charge.");
        }
        String digits = requireNonNullElse(amount.text(), "").strip();
        if (digits.length() > InputLimits.NUMBER_CHARACTERS) {
            throw outOfRange();
        }
        if (amount instanceof Node.Numeral
                || (amount instanceof Node.Text && PLAIN_NUMBER.matcher(digits).matches())) {
            return digits;
        }
        throw refuse("is not a number or plain numeric text without separators. Check AMOUNT_FIELD; a decimal in base64"
                + " needs value.converter.schemas.enable=true or decimal.handling.mode=string.");
    }

    /** Compares before it rounds, because rounding 1e999999999 or 1e-999999999 would write out every digit. */
    private long minorUnits(BigDecimal amount, int decimals) {
        BigDecimal minor = amount.scaleByPowerOfTen(decimals);
        if (minor.abs().compareTo(NOISE) <= 0) {
            return 0;
        }
        if (minor.signum() < 0) {
            throw refuse("is negative. To give money back, send OrderCancelled.");
        }
        if (minor.compareTo(MAX_MINOR) > 0) {
            throw outOfRange();
        }
        BigDecimal whole = minor.setScale(0, RoundingMode.HALF_EVEN);
        if (minor.subtract(whole).abs().compareTo(NOISE) <= 0) {
            return whole.longValueExact();
        }
        // MySQL's binlog prints every digit of a double. Its shortest form is what the shop wrote.
        double binary = amount.doubleValue();
        BigDecimal shortest = new BigDecimal(NumberOutput.toString(binary, true)).stripTrailingZeros();
        if (new BigDecimal(binary).compareTo(amount) == 0 && shortest.scale() <= decimals) {
            return shortest.scaleByPowerOfTen(decimals).longValueExact();
        }
        throw refuse(
                "holds a fraction of the currency's minor unit. Check AMOUNT_UNIT and the currency, or have the producer round it.");
    }

    private Undecodable outOfRange() {
        return refuse("is not a number within 2^63-1 minor units. Check AMOUNT_FIELD and AMOUNT_UNIT.");
    }

    private Undecodable refuse(String problem) {
        return new Undecodable(Reason.BAD_AMOUNT, "The amount at " + settings.amountField() + " " + problem);
    }
}
