package dev.payonce.payment;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What came of one call. Each {@code detail} is a few words for the history, and holds no secret. Each {@code reason} is a code, such as {@code card_declined}. */
public sealed interface BankAnswer {
    /** A charge or refund in the bank's books. A refund need not name its currency. */
    record Entry(
            String id,
            long amount,
            @Nullable String currency,
            Standing standing,
            @Nullable String reason) implements BankAnswer {

        boolean isFor(Money money) {
            return amount == money.minor() && (currency == null || currency.equalsIgnoreCase(money.currencyCode()));
        }
    }

    /** In order of precedence, should a look-up show several. */
    enum Standing {
        SUCCEEDED,
        PENDING,
        DECLINED
    }

    /** Everything that the bank holds under the reference. A part of it will do only if that has a success. */
    record Found(List<Entry> entries) implements BankAnswer {
        /** The ids of the entries that have succeeded. A second means that money has moved twice. */
        public List<String> successes() {
            return entries.stream()
                    .filter(entry -> entry.standing() == Standing.SUCCEEDED)
                    .map(Entry::id)
                    .distinct()
                    .toList();
        }
    }

    /** This call did nothing, through no fault of the order's: wrong credentials or address, or no connection. */
    record NotExecuted(String detail) implements BankAnswer {}

    /** This call did nothing, and the bank asks for a pause. */
    record Throttled(long retryAfterMillis) implements BankAnswer {}

    /** This call never left, because its time had passed. */
    record Lapsed() implements BankAnswer {}

    /** This call may have been executed. */
    record Unknown(String detail) implements BankAnswer {}

    /** The bank is still at work on an earlier call with this key. */
    record KeyInUse() implements BankAnswer {}

    /** The bank knows this key with another body. */
    record KeyConflict() implements BankAnswer {}

    /** The bank has stored an error under this key, and will answer it with nothing else. */
    record ErrorReplayed() implements BankAnswer {}

    /** The bank will not take this request, for what seems a fault of the order's. */
    record Refused(String reason) implements BankAnswer {}
}
