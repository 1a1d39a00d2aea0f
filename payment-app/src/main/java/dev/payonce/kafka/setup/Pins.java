package dev.payonce.kafka.setup;

import dev.payonce.bank.BankIdentity;
import dev.payonce.format.Binding;
import dev.payonce.outbox.InputSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that an instance has for the settings on which all must agree, each in one spelling.
 *
 * @param settings by the name of their variable
 * @param bank its provider, its account or address, and live or test
 */
public record Pins(Map<String, String> settings, String bank) {
    /** Stands for all the variables that lead to a bank. */
    public static final String BANK = "BANK";

    private static final String BEGINNING = "beginning";

    public record Difference(String name, String pinned, String given) {
        /** What changing it does to the orders that the ledger has. */
        public String consequence() {
            return switch (name) {
                case BANK ->
                    "Open payments go to the new bank, and are charged a second time if the old one has"
                            + " charged them. Refunds of the old bank's charges go to the new one, and fail.";
                case "ORDER_ID_FIELD" ->
                    "If an order that is in the ledger now gets another id, a repeat of it is charged"
                            + " again, and its cancellation refunds nothing.";
                case "CHARGE_FROM" ->
                    "Orders that are in the ledger stay as they are, also the external ones. Of those"
                            + " read from now on, the ones before the new instant are not charged, and the others are.";
                default ->
                    "Payments keep their amounts. Events read from now on, and replayed dead letters, are read"
                            + " the new way, so a repeat of an earlier order can become a dead letter.";
            };
        }

        @Override
        public String toString() {
            return "%s is \"%s\" here, but is pinned as \"%s\"".formatted(name, given, pinned);
        }
    }

    /** {@code chargeFrom} is null for the beginning. */
    public static Pins of(InputSettings input, @Nullable Instant chargeFrom, BankIdentity bank) {
        return new Pins(
                new TreeMap<>(Map.of(
                        "AMOUNT_UNIT", input.amountUnit().toLowerCase(Locale.ROOT),
                        "DEFAULT_CURRENCY", input.defaultCurrency().toUpperCase(Locale.ROOT),
                        "ORDER_ID_FIELD",
                                input.orderIdField().toLowerCase(Locale.ROOT).replaceAll("\\s*,\\s*", ","),
                        "CHARGE_FROM", chargeFrom == null ? BEGINNING : chargeFrom.toString())),
                Stream.of(
                                bank.provider(),
                                bank.account(),
                                bank.mode() == BankIdentity.Mode.UNKNOWN
                                        ? null
                                        : bank.mode().name().toLowerCase(Locale.ROOT))
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining(" ")));
    }

    /** What the terms do not yet pin is no difference. */
    List<Difference> differencesFrom(Binding.Terms terms) {
        List<Difference> differences = new ArrayList<>();
        settings.forEach((name, given) -> {
            String pinned = terms.settings().getOrDefault(name, given);
            if (!pinned.equals(given)) {
                differences.add(new Difference(name, pinned, given));
            }
        });
        if (!terms.banks().isEmpty() && !terms.banks().contains(bank)) {
            differences.add(new Difference(BANK, String.join(" or ", terms.banks()), bank));
        }
        return differences;
    }

    /** Under these values. The bank keeps its other names, unless it is another bank. */
    Binding.Terms replacing(Binding.Terms terms) {
        return new Binding.Terms(settings, terms.banks().contains(bank) ? terms.banks() : List.of(bank), false);
    }

    public static String namesOf(List<Difference> differences) {
        return differences.stream().map(Difference::name).collect(Collectors.joining(","));
    }

    static String describe(List<Difference> differences) {
        return differences.stream().map(Difference::toString).collect(Collectors.joining(". "));
    }
}
