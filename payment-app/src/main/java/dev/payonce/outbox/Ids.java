package dev.payonce.outbox;

import dev.payonce.events.IdSpelling;
import dev.payonce.payment.Refusal.Reason;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One spelling for each id, however it was written. */
final class Ids {

    /** What Java prints for a buffer, an array or a struct says nothing of its content, or not all. */
    private static final Pattern JAVA_DESCRIPTION =
            Pattern.compile("java\\.nio\\.\\w+\\[.*|Struct\\{.*|\\[B@\\p{XDigit}+", Pattern.DOTALL);
    /** From here on, neighbouring integers are one double. */
    private static final BigDecimal INEXACT_AS_DOUBLE = BigDecimal.valueOf(1L << 53);

    private Ids() {}

    /** Null if the node holds no id. */
    static @Nullable String of(Node node, Reason ifBroken) {
        String id = verbatim(node, ifBroken);
        if (id == null || isJavaDescription(id)) {
            return null;
        }
        if (node instanceof Node.Numeral) {
            return isInteger(id) ? id : wholeNumber(id);
        }
        return IdSpelling.of(id);
    }

    /** The node's text, if it has any, once it is known to survive being stored. */
    static @Nullable String verbatim(Node node, Reason ifBroken) {
        String text = node.text();
        if (text == null || text.isBlank()) {
            return null;
        }
        if (text.length() > InputLimits.ID_CHARACTERS
                && text.codePointCount(0, text.length()) > InputLimits.ID_CHARACTERS) {
            throw InputLimits.idTooLong();
        }
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(text.codePointAt(i++))) {
                throw new Undecodable(
                        ifBroken,
                        "An id holds half of a surrogate pair, which UTF-8 cannot tell from"
                                + " other halves. Have the producer send whole characters.");
            }
        }
        return text;
    }

    private static boolean isInteger(String numeral) {
        for (int i = numeral.startsWith("-") ? 1 : 0; i < numeral.length(); i++) {
            if (!Character.isDigit(numeral.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isJavaDescription(String id) {
        char first = id.charAt(0);
        return (first == 'j' || first == 'S' || first == '[')
                && JAVA_DESCRIPTION.matcher(id).matches();
    }

    /** An id that went through a double, such as 42.0, is its integer if it cannot have lost digits on the way. */
    private static @Nullable String wholeNumber(String numeral) {
        try {
            BigDecimal number = new BigDecimal(numeral);
            return number.abs().compareTo(INEXACT_AS_DOUBLE) < 0 ? Long.toString(number.longValueExact()) : null;
        } catch (NumberFormatException | ArithmeticException notWhole) {
            return null;
        }
    }
}
