package dev.payonce.kafka.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.bank.BankIdentity;
import dev.payonce.format.Binding;
import dev.payonce.outbox.InputSettings;
import dev.payonce.topology.stage.ChargeFrom;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PinsTest {
    private static final Map<String, String> PINNED = Map.of(
            "AMOUNT_UNIT", "major",
            "DEFAULT_CURRENCY", "USD",
            "ORDER_ID_FIELD", "/orderId,key",
            "CHARGE_FROM", "2027-03-01T09:00:00Z",
            "account", "acct_1",
            "mode", "LIVE");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            AMOUNT_UNIT      | MAJOR                     | ''
            DEFAULT_CURRENCY | usd                       | ''
            ORDER_ID_FIELD   | /OrderID , key            | ''
            CHARGE_FROM      | 2027-03-01 16:00:00+07:00 | ''
            AMOUNT_FIELD     | /amount                   | ''
            CHARGE_EVENT     | OrderPlaced               | ''
            AMOUNT_UNIT      | minor                     | AMOUNT_UNIT
            DEFAULT_CURRENCY | none                      | DEFAULT_CURRENCY
            ORDER_ID_FIELD   | key,/orderId              | ORDER_ID_FIELD
            CHARGE_FROM      | 2027-03-01T09:00:01Z      | CHARGE_FROM
            account          | acct_2                    | BANK
            mode             | TEST                      | BANK
            """)
    void spellingIsNoChange(String name, String value, String differences) {
        Map<String, String> changed = new HashMap<>(PINNED);
        changed.put(name, value);
        Binding.Terms terms = pinsOf(PINNED).replacing(Binding.Terms.NONE);

        assertThat(Pins.namesOf(pinsOf(changed).differencesFrom(terms))).isEqualTo(differences);
    }

    private static Pins pinsOf(Map<String, String> variables) {
        return Pins.of(
                InputSettings.of(variables),
                Instant.ofEpochMilli(
                        ChargeFrom.parse(variables.get("CHARGE_FROM")).millis()),
                new BankIdentity("stripe", variables.get("account"), BankIdentity.Mode.valueOf(variables.get("mode"))));
    }
}
