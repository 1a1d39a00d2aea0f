package dev.payonce.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.payment.BankTerms;
import dev.payonce.payment.Money;
import dev.payonce.payment.Payer;
import dev.payonce.payment.StatedAmount;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Objects;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link Writer} wrote. */
final class Reader {
    private final BinaryDecoder in;

    Reader(byte[] bytes, String format, int version) {
        in = DecoderFactory.get().binaryDecoder(bytes, null);
        long stored = number();
        if (stored != version) {
            throw new IllegalStateException(
                    "Found version " + stored + " of the " + format + " format, but this release reads version "
                            + version + ". Run the release that wrote it, or a later one.");
        }
    }

    boolean hasMore() {
        try {
            return !in.isEnd();
        } catch (IOException e) {
            throw cutOff(e);
        }
    }

    long number() {
        try {
            return in.readLong();
        } catch (IOException e) {
            throw cutOff(e);
        }
    }

    int count() {
        return Math.toIntExact(number());
    }

    boolean flag() {
        return number() != 0;
    }

    <E> E choice(E[] values) {
        return values[count()];
    }

    static <E> @Nullable E optionalChoice(E[] values, int position) {
        return position < 0 ? null : values[position];
    }

    String text() {
        return Objects.requireNonNull(optionalText());
    }

    @Nullable
    String optionalText() {
        int length = count();
        if (length < 0) {
            return null;
        }
        try {
            if (length > in.inputStream().available()) {
                throw new EOFException();
            }
            byte[] utf8 = new byte[length];
            in.readFixed(utf8);
            return new String(utf8, UTF_8);
        } catch (IOException e) {
            throw cutOff(e);
        }
    }

    Money money() {
        return Money.of(number(), text());
    }

    @Nullable
    StatedAmount statedAmount() {
        String value = optionalText();
        if (value == null) {
            return null;
        }
        boolean inMinorUnits = flag();
        String currency = optionalText();
        return new StatedAmount(
                new BigDecimal(value), inMinorUnits, currency == null ? null : Currency.getInstance(currency));
    }

    Payer payer() {
        return new Payer(optionalText(), optionalText());
    }

    BankTerms terms() {
        return new BankTerms(number(), number());
    }

    private static IllegalStateException cutOff(IOException cause) {
        return new IllegalStateException("A stored value is cut off or damaged", cause);
    }
}
