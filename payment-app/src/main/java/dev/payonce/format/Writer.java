package dev.payonce.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.payment.BankTerms;
import dev.payonce.payment.Money;
import dev.payonce.payment.Payer;
import dev.payonce.payment.StatedAmount;
import java.util.Arrays;
import java.util.Currency;
import org.apache.avro.io.BinaryData;
import org.jspecify.annotations.Nullable;

/** Writes the values that formats are made of, in Avro's binary encoding of numbers. {@link Reader} reads them. */
final class Writer {
    private static final int LONGEST_NUMBER = 10;

    private byte[] bytes = new byte[128];
    private int length;

    Writer(int version) {
        number(version);
    }

    Writer number(long value) {
        reserve(LONGEST_NUMBER);
        length += BinaryData.encodeLong(value, bytes, length);
        return this;
    }

    Writer flag(boolean value) {
        return number(value ? 1 : 0);
    }

    /** By position; a golden test holds each enum's order. */
    @SuppressWarnings("EnumOrdinal")
    Writer choice(@Nullable Enum<?> value) {
        return number(value == null ? -1 : value.ordinal());
    }

    Writer text(@Nullable String value) {
        if (value == null) {
            return number(-1);
        }
        byte[] utf8 = value.getBytes(UTF_8);
        number(utf8.length).reserve(utf8.length);
        System.arraycopy(utf8, 0, bytes, length, utf8.length);
        length += utf8.length;
        return this;
    }

    Writer money(Money money) {
        return number(money.minor()).text(money.currencyCode());
    }

    Writer statedAmount(@Nullable StatedAmount amount) {
        if (amount == null) {
            return text(null);
        }
        Currency currency = amount.currency();
        return text(amount.value().toString())
                .flag(amount.inMinorUnits())
                .text(currency == null ? null : currency.getCurrencyCode());
    }

    Writer payer(Payer payer) {
        return text(payer.customerId()).text(payer.paymentMethod());
    }

    Writer terms(BankTerms terms) {
        return number(terms.timeout()).number(terms.keyLifetime());
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, length);
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }
}
