package dev.payonce.bank;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankAnswer.Entry;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lets through of an adapter's answer only what may be stored, logged and told to the saga. */
final class AnswerFilter {
    private static final BankAnswer INCOMPLETE = new BankAnswer.Unknown("the adapter's answer is incomplete");
    private static final String WITHHELD = "the adapter's words are withheld";

    private static final Pattern CODE = Pattern.compile("[\\w.-]{1,80}");
    private static final Pattern FEW_WORDS = Pattern.compile("[\\w .,:;'()\\[\\]-]{1,160}");
    private static final Pattern FULL_NAME = Pattern.compile("[A-Z][a-z]+ [A-Z][a-z]");
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

    /** Enough for a status or a numbered code, and too few for a card or an account. */
    private static final int MOST_DIGITS = 6;

    private AnswerFilter() {}

    static BankAnswer apply(@Nullable BankAnswer answer) {
        if (answer instanceof Entry entry) {
            return isWhole(entry) ? coded(entry) : INCOMPLETE;
        } else if (answer instanceof BankAnswer.Found found) {
            return found.entries() != null && found.entries().stream().allMatch(AnswerFilter::isWhole)
                    ? new BankAnswer.Found(
                            found.entries().stream().map(AnswerFilter::coded).toList())
                    : INCOMPLETE;
        } else if (answer instanceof BankAnswer.Refused refused) {
            return fits(CODE, refused.reason()) ? refused : new BankAnswer.Refused("refused");
        } else if (answer instanceof BankAnswer.Unknown unknown && !isPlain(unknown.detail())) {
            return new BankAnswer.Unknown(WITHHELD);
        } else if (answer instanceof BankAnswer.NotExecuted notExecuted && !isPlain(notExecuted.detail())) {
            return new BankAnswer.NotExecuted(WITHHELD);
        }
        return answer == null ? INCOMPLETE : answer;
    }

    private static boolean isWhole(@Nullable Entry entry) {
        return entry != null && !Strings.isNullOrEmpty(entry.id()) && entry.standing() != null;
    }

    private static Entry coded(Entry entry) {
        return entry.reason() == null || fits(CODE, entry.reason())
                ? entry
                : new Entry(entry.id(), entry.amount(), entry.currency(), entry.standing(), null);
    }

    private static boolean isPlain(String detail) {
        return fits(FEW_WORDS, detail) && !FULL_NAME.matcher(detail).find();
    }

    private static boolean fits(Pattern shape, @Nullable String text) {
        return text != null && shape.matcher(text).matches() && DIGIT.countIn(text) <= MOST_DIGITS;
    }
}
