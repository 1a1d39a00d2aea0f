package dev.payonce.outbox;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.payonce.outbox.FigureReader.Figure;
import dev.payonce.outbox.tree.LooseName;
import dev.payonce.outbox.tree.Node;
import dev.payonce.outbox.tree.Pointer;
import dev.payonce.outbox.tree.Pointer.Spot;
import dev.payonce.outbox.tree.Undecodable;
import dev.payonce.payment.Money;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.Refusal.Reason;
import dev.payonce.payment.StatedAmount;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the amount of an event, exactly. */
final class Amounts {
    private static final BigDecimal NOISE = new BigDecimal("0.000001");
    private static final BigDecimal MAX_MINOR = BigDecimal.valueOf(Long.MAX_VALUE);
    private static final Pattern AMOUNT_NAME = Pattern.compile(".*(total|amount|price|sum|cents).*|value|units");

    /** A place for the amount, and the way to its currency. */
    private record Source(FigureReader figures, Currencies currencies) {
        List<Spot> spotsIn(Node root) {
            if (!figures.mayBeIn(root)) {
                return List.of();
            }
            List<Spot> spots = figures.pointer().spotsIn(root);
            for (Spot spot : spots) {
                if (figures.holdsValue(spot)) {
                    return spots;
                }
            }
            return List.of();
        }
    }

    private final InputSettings settings;
    private final List<Source> charged;
    private final List<Source> givenBack;
    private final RoundingMode rounding;

    Amounts(InputSettings settings) {
        this.settings = settings;
        this.charged = sourcesOf(settings.amountField());
        this.givenBack = sourcesOf(settings.refundAmountField() + ",/refund_amount");
        this.rounding = settings.roundingMode();
    }

    static boolean isAmountName(String name) {
        return name.length() < 100 && AMOUNT_NAME.matcher(LooseName.fold(name)).matches();
    }

    /** What an order costs. */
    Money of(Row row) {
        for (Source source : charged) {
            List<Spot> spots = source.spotsIn(row.payload());
            if (!spots.isEmpty()) {
                Currency currency = source.currencies().of(row, spots);
                return new Money(sum(source.figures(), spots, currency), currency);
            }
        }
        throw absent(row);
    }

    /** The least positive amount that a cancellation states. One that cannot be read is no cause to keep the money. */
    @Nullable
    StatedAmount statedBy(Row row) {
        StatedAmount least = null;
        for (int i = 0; i < charged.size() && least == null; i++) {
            least = stated(charged.get(i), row, row.payload());
        }
        for (Source source : givenBack) {
            least = lesser(least, stated(source, row, row.payload()));
            least = row.wrapped().exists() ? lesser(least, stated(source, row, row.wrapped())) : least;
        }
        return least;
    }

    private static @Nullable StatedAmount lesser(@Nullable StatedAmount one, @Nullable StatedAmount other) {
        return one == null || (other != null && other.value().compareTo(one.value()) < 0) ? other : one;
    }

    private static @Nullable StatedAmount stated(Source source, Row row, Node root) {
        try {
            List<Spot> spots = source.spotsIn(root);
            if (spots.isEmpty()) {
                return null;
            }
            List<Figure> figures = spots.stream()
                    .map(spot -> source.figures().read(spot, true))
                    .toList();
            BigDecimal sum = figures.stream().map(Figure::value).reduce(BigDecimal.ZERO, BigDecimal::add);
            return sum.signum() > 0
                    ? new StatedAmount(
                            sum,
                            figures.get(0).inMinorUnits(),
                            source.currencies().statedIfReadable(row, spots))
                    : null;
        } catch (Undecodable unreadable) {
            return null;
        }
    }

    private long sum(FigureReader reader, List<Spot> spots, Currency currency) {
        int decimals = currency.getDefaultFractionDigits();
        BigDecimal minor = BigDecimal.ZERO;
        for (Spot spot : spots) {
            minor = minor.add(reader.read(spot, decimals == 3).minorUnitsOf(currency));
        }
        if (minor.scale() == 0 && minor.signum() >= 0 && minor.precision() < MAX_MINOR.precision()) {
            return minor.longValue();
        } else if (minor.abs().compareTo(NOISE) <= 0) {
            return 0;
        } else if (minor.signum() < 0) {
            throw reader.refuse("is negative. To give money back, cancel the order.");
        } else if (minor.compareTo(MAX_MINOR) > 0) {
            throw reader.outOfRange();
        }
        BigDecimal whole = minor.setScale(0, RoundingMode.HALF_EVEN);
        if (minor.subtract(whole).abs().compareTo(NOISE) <= 0) {
            return whole.longValueExact();
        }
        try {
            return asTheShopWroteIt(minor.movePointLeft(decimals))
                    .movePointRight(decimals)
                    .setScale(0, rounding)
                    .longValueExact();
        } catch (ArithmeticException fraction) {
            throw reader.refuse("holds a fraction of the currency's minor unit. Check AMOUNT_UNIT and the currency; if"
                    + " the shop's totals are that fine, set AMOUNT_ROUNDING.");
        }
    }

    /** MySQL's binlog prints every digit of a double. Its shortest form is what the shop wrote. */
    private static BigDecimal asTheShopWroteIt(BigDecimal major) {
        double binary = major.doubleValue();
        return new BigDecimal(binary).compareTo(major) == 0
                ? new BigDecimal(NumberOutput.toString(binary, true))
                : major;
    }

    private Undecodable absent(Row row) {
        String others = Fields.of(row, 6).entrySet().stream()
                .filter(field -> field.getKey().startsWith("/") && isAmountName(Fields.nameIn(field.getKey())))
                .filter(field -> FigureReader.isNumber(new Node.Text(field.getValue())))
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparing(String::length))
                .limit(3)
                .collect(Collectors.joining(", "));
        return new Undecodable(
                Reason.BAD_AMOUNT,
                "The amount at " + settings.amountField() + " is absent. Point AMOUNT_FIELD at the amount to charge."
                        + (others.isEmpty() ? "" : Refusal.PARTICULARS + "it could be " + others + "."));
    }

    private List<Source> sourcesOf(String pointers) {
        return InputSettings.items(pointers).stream()
                .map(Pointer::new)
                .map(pointer -> new Source(
                        new FigureReader(pointer, settings.inMinorUnits()),
                        new Currencies(settings, pointer.lastName())))
                .toList();
    }
}
