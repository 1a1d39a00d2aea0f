package dev.payonce.outbox;

import static java.util.Objects.requireNonNullElse;

import dev.payonce.outbox.tree.InputLimits;
import dev.payonce.outbox.tree.LooseName;
import dev.payonce.outbox.tree.Node;
import dev.payonce.outbox.tree.Pointer;
import dev.payonce.outbox.tree.Pointer.Spot;
import dev.payonce.outbox.tree.Undecodable;
import dev.payonce.payment.Refusal.Reason;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the amount at one pointer whole, with whatever beside it says how, or refuses it. */
record FigureReader(Pointer pointer, boolean inMinorUnits) {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final Pattern DOT_MAY_GROUP_THOUSANDS = Pattern.compile("[1-9]\\d{0,2}\\.\\d{3}");
    private static final Pattern BASE64 =
            Pattern.compile("([A-Za-z0-9+/]{4})*+([A-Za-z0-9+/]{3}=|[A-Za-z0-9+/]{2}==)?");
    private static final int LARGEST_EXPONENT = 30;
    private static final int LARGEST_SCALE = 12;

    private static final LooseName UNITS = new LooseName("units");
    private static final LooseName NANOS = new LooseName("nanos");
    private static final LooseName CURRENCY_CODE = new LooseName("currency_code");
    private static final List<LooseName> SCALES = LooseName.all("scale", "precision", "exponent", "decimals");
    private static final List<LooseName> FRACTIONS = LooseName.all("cents", "fraction", "minor", "subunits");

    /** An amount before its currency is known. */
    record Figure(BigDecimal value, boolean inMinorUnits) {
        BigDecimal minorUnitsOf(Currency currency) {
            return inMinorUnits ? value : value.scaleByPowerOfTen(currency.getDefaultFractionDigits());
        }
    }

    boolean mayBeIn(Node root) {
        return pointer.startsIn(root) || root.has(NANOS);
    }

    /** Google's money leaves out a part that is zero, so the other may be all that there is. */
    boolean holdsValue(Spot spot) {
        return spot.node().exists() || isPartOfGoogleMoney(spot);
    }

    /** Text such as "150.000" is plain only in a currency with {@code threeDecimals}. */
    Figure read(Spot spot, boolean threeDecimals) {
        Node node = spot.node();
        if (isPartOfGoogleMoney(spot)) {
            return ofGoogleMoney(spot.holder());
        } else if (node.has(NANOS) || (node.has(UNITS) && node.has(CURRENCY_CODE))) {
            return ofGoogleMoney(node);
        }
        BigDecimal value = number(node);
        if (node instanceof Node.Text text
                && !(threeDecimals && !inMinorUnits)
                && DOT_MAY_GROUP_THOUSANDS.matcher(text.text().strip()).matches()) {
            throw refuse("is text whose dot may mark decimals or thousands. Have the producer send a JSON number.");
        }
        return value.scale() > 0 && !inMinorUnits ? new Figure(value, false) : withItsScale(value, spot);
    }

    Undecodable refuse(String problem) {
        return new Undecodable(Reason.BAD_AMOUNT, "The amount at " + pointer + " " + problem);
    }

    Undecodable outOfRange() {
        return refuse("is not a number within 2^63-1 minor units. Check AMOUNT_FIELD and AMOUNT_UNIT.");
    }

    private boolean isPartOfGoogleMoney(Spot spot) {
        return spot.holder().get(NANOS).exists()
                && (UNITS.matches(pointer.lastName()) || NANOS.matches(pointer.lastName()));
    }

    private Figure ofGoogleMoney(Node money) {
        if (inMinorUnits) {
            throw refuse("is money in units and nanos, whose units are major. Set AMOUNT_UNIT=major.");
        }
        BigDecimal units = money.get(UNITS).exists() ? number(money.get(UNITS)) : BigDecimal.ZERO;
        BigDecimal fraction =
                money.get(NANOS).exists() ? number(money.get(NANOS)).movePointLeft(9) : BigDecimal.ZERO;
        if (fraction.abs().compareTo(BigDecimal.ONE) >= 0 || units.signum() * fraction.signum() < 0) {
            throw refuse("has nanos that are no fraction of its units. Have the producer mend them.");
        }
        return new Figure(units.add(fraction), false);
    }

    private Figure withItsScale(BigDecimal value, Spot spot) {
        BigDecimal scale = numberBeside(spot, SCALES);
        if (scale == null || (scale.signum() == 0 && !inMinorUnits)) {
            BigDecimal fraction = inMinorUnits ? null : numberBeside(spot, FRACTIONS);
            if (fraction != null && fraction.signum() > 0 && fraction.compareTo(value.movePointRight(2)) != 0) {
                throw refuse(
                        "is a whole number with its cents in a field beside it. Point AMOUNT_FIELD at a field that holds all of it.");
            }
            return new Figure(value, inMinorUnits);
        } else if (!inMinorUnits) {
            throw refuse(
                    "is a whole number with a scale beside it. If the scale says where its point goes, set AMOUNT_UNIT=minor.");
        } else if (scale.signum() < 0 || scale.scale() > 0 || scale.compareTo(BigDecimal.valueOf(LARGEST_SCALE)) > 0) {
            throw refuse("has a scale beside it that is not from 0 to " + LARGEST_SCALE + ". Check AMOUNT_FIELD.");
        }
        return new Figure(value.movePointLeft(scale.intValue()), false);
    }

    private @Nullable BigDecimal numberBeside(Spot spot, List<LooseName> names) {
        for (LooseName name : names) {
            Node beside = spot.holder().get(name);
            if (beside.exists() && isNumber(beside.untyped()) && !name.matches(pointer.lastName())) {
                return number(beside);
            }
        }
        return null;
    }

    /** Its size is bounded, because adding to 1e999999999 or rounding 1e-999999999 would write out every digit. */
    private BigDecimal number(Node typed) {
        Node node = typed instanceof Node.Struct struct
                        && struct.fields().size() == 1
                        && struct.fields().get(0).name().startsWith("$")
                ? typed.untyped()
                : typed;
        String digits = requireNonNullElse(node.text(), "").strip();
        if (digits.length() > InputLimits.NUMBER_CHARACTERS) {
            throw outOfRange();
        } else if (!isNumber(node)) {
            throw refuse(whyNoNumber(node, digits));
        }
        try {
            BigDecimal number = new BigDecimal(digits);
            long exponent = (long) number.precision() - number.scale();
            if (exponent > LARGEST_EXPONENT && number.signum() != 0) {
                throw outOfRange();
            }
            return Math.abs(exponent) > LARGEST_EXPONENT ? BigDecimal.ZERO : number;
        } catch (NumberFormatException e) {
            throw outOfRange();
        }
    }

    private String whyNoNumber(Node node, String text) {
        if (!node.exists()) {
            return "is absent from some of the items. Point AMOUNT_FIELD at a field that each has.";
        } else if (node instanceof Node.Items) {
            return "is an array. To add up its items, put a * in AMOUNT_FIELD, as in /lines/*/price.";
        } else if (node instanceof Node.Struct struct) {
            String parts = struct.fields().stream()
                    .filter(field -> Amounts.isAmountName(field.name())
                            && isNumber(field.value().untyped()))
                    .limit(3)
                    .map(field -> pointer + "/" + field.name())
                    .collect(Collectors.joining(" or "));
            if (!parts.isEmpty() || !struct.has(SCALES.get(0))) {
                return "is an object. Point AMOUNT_FIELD at the number inside it"
                        + (parts.isEmpty() ? "." : ", such as " + parts + ".");
            }
        } else if (text.isEmpty() || !BASE64.matcher(text).matches()) {
            return "is not a number, or plain numeric text without separators or a currency sign. Point AMOUNT_FIELD at"
                    + " one, or have the producer send one.";
        }
        return "is no number, and may be a decimal in base64. That needs the connector's"
                + " value.converter.schemas.enable=true or decimal.handling.mode=string.";
    }

    static boolean isNumber(Node node) {
        return node instanceof Node.Numeral
                || (node instanceof Node.Text text
                        && PLAIN_NUMBER.matcher(text.text().strip()).matches());
    }
}
