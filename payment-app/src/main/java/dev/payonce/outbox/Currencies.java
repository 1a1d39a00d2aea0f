package dev.payonce.outbox;

import static java.util.Objects.requireNonNull;

import dev.payonce.outbox.tree.LooseName;
import dev.payonce.outbox.tree.Node;
import dev.payonce.outbox.tree.Pointer;
import dev.payonce.outbox.tree.Pointer.Spot;
import dev.payonce.outbox.tree.Undecodable;
import dev.payonce.payment.Refusal.Reason;
import java.util.Currency;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the currency of an amount. The one that stands nearest to it wins. */
final class Currencies {
    private static final Map<String, Currency> BY_CODE = Currency.getAvailableCurrencies().stream()
            .filter(currency -> currency.getDefaultFractionDigits() >= 0)
            .collect(Collectors.toUnmodifiableMap(Currency::getCurrencyCode, currency -> currency));
    private static final LooseName CURRENCY = new LooseName("currency");
    private static final LooseName CURRENCY_CODE = new LooseName("currency_code");

    private static final LooseName CODE = new LooseName("code");
    private static final LooseName UNIT = new LooseName("unit");
    private static final List<LooseName> RARER_NAMES =
            LooseName.all("currency_iso_code", "iso_currency_code", "currency_iso", "currency_id", "ccy");

    /** As a "unit" these are more often cups and kilograms, unless the object is money and nothing else. */
    private static final Set<String> ALSO_MEASURES = Set.of("CUP", "KGS");

    private final List<Pointer> setting;
    private final @Nullable Currency fallback;

    /** Such as presentment_currency for presentment_total, which outranks a plain currency beside it. */
    private final List<LooseName> namedAfterTheAmount;

    Currencies(InputSettings settings, String amountName) {
        this.setting = InputSettings.items(settings.currencyField()).stream()
                .map(Pointer::new)
                .toList();
        this.fallback = ofCode(settings.defaultCurrency());
        this.namedAfterTheAmount = Stream.of(amountName, amountName.replaceFirst("(?<=[a-z])[_A-Z].*", ""))
                .distinct()
                .flatMap(stem -> LooseName.all(stem + "_currency", stem + "_currency_code").stream())
                .toList();
    }

    /** Null unless this is an ISO 4217 code with minor units. */
    static @Nullable Currency ofCode(@Nullable String code) {
        Currency plain = code == null ? null : BY_CODE.get(code);
        return code == null || plain != null ? plain : BY_CODE.get(code.strip().toUpperCase(Locale.ROOT));
    }

    Currency of(Row row, List<Spot> amounts) {
        Currency stated = stated(row, amounts);
        if (stated != null) {
            return stated;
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

    @Nullable
    Currency statedIfReadable(Row row, List<Spot> amounts) {
        try {
            return stated(row, amounts);
        } catch (Undecodable unreadable) {
            return null;
        }
    }

    private @Nullable Currency stated(Row row, List<Spot> amounts) {
        List<Spot> set = List.of();
        for (int i = 0; i < setting.size() && set.isEmpty(); i++) {
            set = setting.get(i).spotsIn(row.payload()).stream()
                    .filter(spot -> spot.node().exists())
                    .toList();
        }
        Currency found = null;
        for (Spot spot : set) {
            found = same(found, required(spot.node()));
        }
        IdentityHashMap<Node, Node> asked = amounts.size() == 1 ? null : new IdentityHashMap<>();
        for (Spot amount : amounts) {
            found = same(found, nearest(amount, set.isEmpty() ? null : set.get(0), asked));
        }
        return found;
    }

    /** Walks outwards from the amount, up to the object that holds the place in CURRENCY_FIELD. Items share their way. */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable Currency nearest(Spot amount, @Nullable Spot set, @Nullable IdentityHashMap<Node, Node> asked) {
        for (Spot level = amount;
                level != null && (set == null || !set.isWithin(level.node()));
                level = level.parent()) {
            boolean beside = level == amount || level == amount.parent();
            Node named = asked == null
                    ? namedIn(level.node(), beside)
                    : asked.computeIfAbsent(level.node(), node -> namedIn(node, beside));
            if (named.exists()) {
                return set == null ? required(named) : codeIn(named);
            }
        }
        return null;
    }

    private Node namedIn(Node node, boolean besideTheAmount) {
        if (!(node instanceof Node.Struct object)) {
            return Node.Nothing.ABSENT;
        }
        Node own = besideTheAmount ? firstCode(object, namedAfterTheAmount) : Node.Nothing.ABSENT;
        if (own.exists()) {
            return own;
        }
        Node currency = object.get(CURRENCY);
        Node code = object.get(CURRENCY_CODE);
        if (currency.exists() || code.exists()) {
            Currency first = codeIn(currency);
            return same(first, codeIn(code)) != first || !currency.exists() ? code : currency;
        }
        Node rarer = firstCode(object, RARER_NAMES);
        Node unit = besideTheAmount ? object.get(UNIT) : Node.Nothing.ABSENT;
        boolean money = codeIn(unit) != null
                && (object.fields().size() == 2
                        || !ALSO_MEASURES.contains(requireNonNull(codeIn(unit)).getCurrencyCode()));
        return !rarer.exists() && money ? unit : rarer;
    }

    private static Node firstCode(Node object, List<LooseName> names) {
        for (LooseName name : names) {
            Node node = object.get(name);
            if (codeIn(node) != null) {
                return node;
            }
        }
        return Node.Nothing.ABSENT;
    }

    private static @Nullable Currency codeIn(Node node) {
        return ofCode((node.has(CODE) ? node.get(CODE) : node).text());
    }

    private static Currency required(Node node) {
        Currency currency = codeIn(node);
        if (currency == null) {
            throw refuse(
                    "The currency is not an ISO 4217 code with minor units, such as USD. Point CURRENCY_FIELD at a field that holds one.");
        }
        return currency;
    }

    private static @Nullable Currency same(@Nullable Currency one, @Nullable Currency other) {
        if (one != null && other != null && !one.equals(other)) {
            throw refuse(
                    "The amount has two currencies. Point AMOUNT_FIELD at an amount in one, and CURRENCY_FIELD at the currency beside it.");
        }
        return one != null ? one : other;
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
