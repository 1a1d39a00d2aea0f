package dev.payonce.outbox;

import dev.payonce.events.IdSpelling;
import dev.payonce.outbox.tree.InputLimits;
import dev.payonce.outbox.tree.LooseName;
import dev.payonce.outbox.tree.Node;
import dev.payonce.outbox.tree.Undecodable;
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

    private static final LooseName ID = new LooseName("id");
    private static final LooseName EVENT_ID = new LooseName("event_id");
    private static final LooseName MONGO_BINARY = new LooseName("$binary");
    private static final LooseName BASE64 = new LooseName("base64");

    private Ids() {}

    /** Null if the node holds no id. Orders are stored under this spelling, so it never changes. */
    static @Nullable String of(Node typed, Reason ifBroken) {
        Node binary = typed.get(MONGO_BINARY);
        Node node = binary.exists() ? (binary.has(BASE64) ? binary.get(BASE64) : binary) : typed.untyped();
        String id = verbatim(node, ifBroken);
        if (id == null || isJavaDescription(id)) {
            return null;
        }
        if (node instanceof Node.Numeral) {
            return isInteger(id) ? id : wholeNumber(id);
        }
        return IdSpelling.of(id);
    }

    static boolean isRowId(Node key, Node columns) {
        String id = of(key, Reason.NO_ORDER_ID);
        String eventId = of(columns.get(EVENT_ID), Reason.NO_EVENT_ID);
        return id != null && id.equals(eventId != null ? eventId : of(columns.get(ID), Reason.NO_EVENT_ID));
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
