package dev.payonce.outbox;

import dev.payonce.payment.Refusal.Reason;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the currency of an event. */
final class Currencies {
    private static final Map<String, Currency> BY_CODE = Currency.getAvailableCurrencies().stream()
            .filter(currency -> currency.getDefaultFractionDigits() >= 0)
            .collect(Collectors.toUnmodifiableMap(Currency::getCurrencyCode, currency -> currency));
    private static final LooseName CURRENCY = new LooseName("currency");
    private static final LooseName CURRENCY_CODE = new LooseName("currency_code");

    private final Pointer field;
    private final @Nullable Currency fallback;

    Currencies(InputSettings settings) {
        this.field = new Pointer(settings.currencyField());
        this.fallback = ofCode(settings.defaultCurrency());
    }

    /** Null unless this is an ISO 4217 code with minor units. */
    static @Nullable Currency ofCode(@Nullable String code) {
        return code == null ? null : BY_CODE.get(code.strip().toUpperCase(Locale.ROOT));
    }

    Currency of(Row row) {
        Node named = field.in(row.payload());
        named = named.exists() ? named : row.payload().get(CURRENCY);
        named = named.exists() ? named : row.payload().get(CURRENCY_CODE);
        if (named.exists()) {
            Currency currency = ofCode(named.text());
            if (currency == null) {
                throw refuse(
                        "The currency is not an ISO 4217 code with minor units, such as USD. Point CURRENCY_FIELD at a field that holds one.");
            }
            return currency;
        }
        if (fallback == null) {
            throw refuse(
                    "The payload names no currency, and DEFAULT_CURRENCY is 'none'. Set CURRENCY_FIELD or DEFAULT_CURRENCY.");
        }
        if (namesAnother(row.payload(), false)
                || namesAnother(row.columns(), false)
                || namesAnother(row.header(CURRENCY), true)) {
            throw refuse(
                    "DEFAULT_CURRENCY would apply, but the event names another currency elsewhere. Point CURRENCY_FIELD at the one to charge in.");
        }
        return fallback;
    }

    /** A code counts only under a name that speaks of currency: ALL, CUP and PEN are words too. */
    private boolean namesAnother(Node node, boolean underCurrencyName) {
        if (node instanceof Node.Struct struct) {
            for (Node.Field child : struct.fields()) {
                if (namesAnother(child, underCurrencyName)) {
                    return true;
                }
            }
            return false;
        }
        if (node instanceof Node.Items list) {
            return list.items().stream().anyMatch(item -> namesAnother(item, underCurrencyName));
        }
        Currency named = underCurrencyName ? ofCode(node.text()) : null;
        return named != null && !named.equals(fallback);
    }

    private boolean namesAnother(Node.Field child, boolean underCurrencyName) {
        String text = child.value().text();
        if (text != null && (CURRENCY.matches(child.name()) || CURRENCY_CODE.matches(child.name()))) {
            // Here a symbol or a numeric code counts as well.
            return !text.isBlank() && !Objects.equals(ofCode(text), fallback);
        }
        return !(child.value() instanceof Node.Numeral)
                && namesAnother(child.value(), underCurrencyName || speaksOfCurrency(LooseName.fold(child.name())));
    }

    private static boolean speaksOfCurrency(String name) {
        return name.contains("currenc") || name.endsWith("ccy") || name.equals("cur") || name.equals("curr");
    }

    private static Undecodable refuse(String detail) {
        return new Undecodable(Reason.BAD_CURRENCY, detail);
    }
}
