package dev.payonce.cli.init;

import dev.payonce.cli.init.Finding.Choice;
import dev.payonce.cli.init.Finding.Question;
import dev.payonce.cli.init.Finding.Settled;
import dev.payonce.payment.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the currency, where the decoder finds none near the amount. */
final class CurrencyFinder {
    private static final Pattern CURRENCY = Pattern.compile(".*(currenc|ccy).*|.*curr?");
    private static final Pattern THE_ORDERS = Pattern.compile("(" + Field.WRAPPERS
            + "|payment|pricing|price|totals?|money|checkout|cart)*(currency|ccy|curr?)(iso|code)*");

    private CurrencyFinder() {}

    static Finding place(Draft draft) {
        Draft strict = draft.has(Variable.DEFAULT_CURRENCY) ? draft : draft.with(Variable.DEFAULT_CURRENCY, "none");
        long refused = refused(strict);
        List<Field> cures = currenciesIn(draft).stream()
                .filter(field -> refused > 0 && field.isInPayload())
                .filter(field -> refused(strict.with(Variable.CURRENCY_FIELD, field.setting())) < refused)
                .toList();
        if (cures.isEmpty()) {
            return Finding.USUAL;
        }
        return cures.size() == 1 && cures.get(0).isCalled(THE_ORDERS)
                ? new Settled(cures.get(0).setting())
                : Finding.ask(
                        "Which is the currency of the amount? If none is, set DEFAULT_CURRENCY.",
                        Field.settingsOf(cures));
    }

    /** Where every order names its currency, one that does not is better refused than charged in a default. */
    static Finding fallback(Draft draft) {
        long refused = refused(draft.with(Variable.DEFAULT_CURRENCY, "none"));
        List<String> seen = currenciesIn(draft).stream()
                .flatMap(field -> field.texts().values().stream())
                .filter(text -> text.matches("[A-Za-z]{3}"))
                .map(code -> code.toUpperCase(Locale.ROOT))
                .distinct()
                .toList();
        Predicate<String> cures = code -> refused(draft.with(Variable.DEFAULT_CURRENCY, code)) < refused;
        if (refused == 0 || Stream.concat(Stream.of("USD"), seen.stream()).noneMatch(cures)) {
            return new Settled("none");
        }
        return new Question(
                "Orders that name no currency: " + refused
                        + ". Which are they in? Give its ISO 4217 code, such as USD.",
                Stream.concat(
                                seen.stream().filter(cures).map(Choice::of),
                                Stream.of(new Choice("none", "refuses such orders", false)))
                        .toList());
    }

    private static List<Field> currenciesIn(Draft draft) {
        return Field.allIn(draft.events(Event.Role.CHARGE)).stream()
                .filter(field -> field.isCalled(CURRENCY))
                .toList();
    }

    private static long refused(Draft draft) {
        return draft.probe().refusedFor(Refusal.Reason.BAD_CURRENCY);
    }
}
