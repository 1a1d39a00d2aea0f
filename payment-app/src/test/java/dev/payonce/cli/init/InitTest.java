package dev.payonce.cli.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.payonce.payment.Payer;
import dev.payonce.registry.FakeRegistry;
import dev.payonce.registry.SchemaRegistry;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InitTest {
    private static final String ORDER = "{`orderId`:`%s`,`customer`:{`id`:`cus_1`,`email`:`ann@example.com`},"
            + "`payment`:{`methodId`:`pm_secret`},`subtotal`:{`amount`:10,`currency`:`EUR`},"
            + "`tax`:{`amount`:2,`currency`:`EUR`},`total`:{`amount`:%s,`currency`:`EUR`},"
            + "`lines`:[{`id`:1,`quantity`:2,`price`:{`amount`:5,`currency`:`EUR`}}]}";

    @AutoClose
    private static final FakeRegistry FAKE = new FakeRegistry();

    @AutoClose
    private static final SchemaRegistry REGISTRY = FAKE.client();

    private final Init init = new Init(REGISTRY);

    @ParameterizedTest
    @ValueSource(strings = {"structured", "binary", "both"})
    void setsUpCloudEventsWithNestedMoneyUnasked(String mode) throws IOException {
        init.answers.remove("DEFAULT_CURRENCY");
        init.needsPayer = true;
        cloudEvent(mode, "OrderPlaced", ORDER.formatted("A", "12.50"));
        cloudEvent(mode, "OrderPlaced", ORDER.formatted("B", "13"));
        cloudEvent(mode, "OrderShipped", "{`orderId`:`A`,`shipping`:{`amount`:3}}");
        cloudEvent(mode, "OrderLineCancelled", "{`orderId`:`A`}");
        cloudEvent(mode, "OrderCancelled", "{`orderId`:`B`}");

        Setup.Result result = init.run();

        assertThat(init.outcomes(result)).containsExactly("A 12.50 EUR", "B 13.00 EUR", "B cancel");
        assertThat(result.variables()).containsEntry("DEFAULT_CURRENCY", "none");
        assertThat(init.served(result).entries().get(1).order().orElseThrow().payer())
                .isEqualTo(new Payer("cus_1", "pm_secret"));
        assertThat(init.transcript())
                .contains("Skipped type com.acme.order.OrderShipped: 1")
                .doesNotContain("pm_secret", "ann@");
    }

    @Test
    void showsWhatEachAmountWouldChargeAndTakesTheAnswer() throws IOException {
        init.routed("OrderCreated", "7", "{`id`:7,`total`:20,`amountDue`:15}");

        assertThat(init.outcomes(init.run("9", "total", "1,2", "2"))).containsExactly("7 15.00 USD");
        assertThat(init.said)
                .contains("  1)  /total      order 7: 20.00 USD", "  2)  /amountDue  order 7: 15.00 USD")
                .filteredOn(line -> line.endsWith("Answer again."))
                .hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "`total`:20,`totalWithTax`:22",
                "`total`:20,`total_after_discount`:18",
                "`total`:20,`giftCardAmount`:5",
                "`total`:20,`totalCents`:2000",
                "`total`:{`net`:20,`gross`:22},`amountDue`:22",
                "`subtotal`:20,`tax`:2",
                "`price`:{`amount`:20},`quantity`:2",
                "`lines`:[{`total`:20}]",
                "`betrag`:20"
            })
    void neverPicksAnAmountThatMayNotBeTheWhole(String amounts) throws IOException {
        init.routed("OrderCreated", "7", "{`id`:7," + amounts + "}");

        assertThat(init.run().exitCode()).isEqualTo(2);
        assertThat(init.asked()).containsExactly("AMOUNT_FIELD");
    }

    @Test
    void aTotalThatCannotBeReadIsNoReasonToChargeAnotherField() throws IOException {
        init.routed("OrderCreated", "7", "{`id`:7,`total`:`1,250`,`subtotal`:1000}");

        Setup.Result result = init.run();

        assertThat(result.isUsable()).isFalse();
        assertThat(init.transcript()).contains("AMOUNT_FIELD=/total", "bad_amount");
    }

    @Test
    void aWrongUnitIsNotRoundedAway() throws IOException {
        init.answers.put("AMOUNT_UNIT", "minor");
        init.routed("OrderCreated", "7", "{`id`:7,`total`:19.99}");

        assertThat(init.run().isUsable()).isFalse();
        assertThat(init.asked()).isEmpty();
        assertThat(init.transcript()).contains("Check AMOUNT_UNIT");

        init.answers.remove("AMOUNT_UNIT");
        init.run();
        assertThat(init.transcript()).contains("minor  refused: bad_amount");
    }

    @Test
    void neverPicksTheUnitOrTheStart() throws IOException {
        init.answers.keySet().removeAll(List.of("AMOUNT_UNIT", "CHARGE_FROM"));
        init.routed("OrderCreated", "7", "{`id`:7,`total`:1999}");

        Setup.Result unanswered = init.run();
        assertThat(unanswered.exitCode()).isEqualTo(3);
        assertThat(unanswered.variables()).doesNotContainKeys("AMOUNT_UNIT", "CHARGE_FROM");
        assertThat(unanswered.shortfall()).contains("AMOUNT_UNIT and CHARGE_FROM unset");
        assertThat(init.transcript()).contains("major  order 7: 1999.00 USD", "minor  order 7: 19.99 USD");

        assertThat(init.run("minor", "yesterday", "2027-03-01T09:00:00Z").variables())
                .containsEntry("AMOUNT_UNIT", "minor")
                .containsEntry("CHARGE_FROM", "2027-03-01T09:00:00Z");
    }

    @Test
    void asksForTheCurrencyThatNoOrderNames() throws IOException {
        init.answers.remove("DEFAULT_CURRENCY");
        init.routed("OrderCreated", "7", "{`id`:7,`total`:1500}");

        assertThat(init.run().shortfall()).contains("DEFAULT_CURRENCY");
        assertThat(init.outcomes(init.run("yen", "JPY"))).containsExactly("7 1500 JPY");
    }

    @Test
    void findsACurrencyAwayFromTheAmountButDoesNotTakeAPreference() throws IOException {
        init.routed("OrderCreated", "7", "{`id`:7,`total`:15,`payment`:{`currency`:`EUR`}}");
        assertThat(init.outcomes(init.run())).containsExactly("7 15.00 EUR");

        init.samples.clear();
        init.routed("OrderCreated", "7", "{`id`:7,`total`:15,`customer`:{`currency`:`EUR`}}");
        assertThat(init.run().shortfall()).contains("CURRENCY_FIELD");
    }

    @Test
    void aKeyThatIsTheCustomerIsNeverFallenBackOn() throws IOException {
        init.routed("OrderCreated", "c1", "{`orderId`:7,`total`:20}")
                .routed("OrderCreated", "c2", "{`orderId`:8,`total`:20}");
        assertThat(init.run().variables()).containsEntry("ORDER_ID_FIELD", "/orderId");

        init.routed("OrderCancelled", "c1", "{}");
        assertThat(init.run().shortfall()).contains("ORDER_ID_FIELD");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c1 | `id`:7,`customerId`:`c1` | c2 | `id`:8,`customerId`:`c2` | /id
            c1 | `id`:7                   | c1 | `id`:8                   | /id
            7  | `id`:`e0`,`orderNumber`:7 | 8 | `id`:`e1`,`orderNumber`:8 | ''
            c1 | `id`:7                   | c2 | `id`:8                   | ?
            c1 | `note`:7                 | c2 | `note`:8                 | ?
            7  | `orderId`:7              | 7  | `orderId`:7              | ?
            """)
    void takesAnOrderIdOnlyWhereNothingElseCouldBeIt(
            String key1, String first, String key2, String second, String found) throws IOException {
        init.routed("OrderCreated", key1, "{" + first + ",`total`:20}");
        init.routed("OrderCreated", key2, "{" + second + ",`total`:30}");

        Setup.Result result = init.run();

        assertThat(
                        init.asked().contains("ORDER_ID_FIELD")
                                ? "?"
                                : result.variables().getOrDefault("ORDER_ID_FIELD", ""))
                .isEqualTo(found);
    }

    @Test
    void aMessagesOwnIdIsDoubtedEvenIfTheKeyRepeatsIt() throws IOException {
        init.routed("OrderCreated", "m1", "{`id`:`m1`,`reference`:`R7`,`total`:20}");
        init.routed("OrderShipped", "m2", "{`id`:`m2`,`reference`:`R7`}");

        assertThat(init.outcomes(init.run("1"))).containsExactly("R7 20.00 USD");
        assertThat(init.asked()).containsExactly("ORDER_ID_FIELD");
    }

    @Test
    void findsTheTypeAndTheEventIdInAShopsOwnEnvelope() throws IOException {
        init.record(null, "{`meta`:{`name`:`order.placed.v2`,`id`:`m1`},`body`:{`order`:{`id`:7,`grandTotal`:20}}}");
        init.record(null, "{`meta`:{`name`:`order.cancelled.v1`,`id`:`m2`},`body`:{`orderId`:7}}");

        assertThat(init.outcomes(init.run())).containsExactly("7 20.00 USD", "7 cancel");
    }

    @Test
    void findsThePayloadsColumnInAFlattenedRow() throws IOException {
        init.record(null, "{`id`:1,`type`:`OrderCreated`,`headers`:`{}`,`content`:`{\\`orderId\\`:7,\\`total\\`:20}`}");

        assertThat(init.run().variables()).containsEntry("PAYLOAD_COLUMN", "content");
    }

    @Test
    void asksWhichOfTwoTypesChargesAndIgnoresTheOther() throws IOException {
        init.routed("OrderCreated", "7", "{`id`:7,`total`:1}").routed("OrderPlaced", "7", "{`id`:7,`total`:20}");

        Setup.Result result = init.run("2");

        assertThat(init.outcomes(result)).containsExactly("7 20.00 USD");
        assertThat(result.variables()).containsEntry("IGNORE_EVENTS", "OrderCreated");
    }

    @Test
    void anotherVersionOfTheChargingTypeIsNeverIgnoredUnasked() throws IOException {
        init.routed("OrderPlaced.v1", "7", "{`id`:7,`total`:10}").routed("OrderPlaced.v2", "8", "{`id`:8,`total`:20}");
        assertThat(init.outcomes(init.run("1, 2"))).containsExactly("7 10.00 USD", "8 20.00 USD");

        init.answers.put("CHARGE_EVENT", "OrderPlaced.v1");
        assertThat(init.run().shortfall()).contains("IGNORE_EVENTS");
    }

    @Test
    void recordsWithoutATypeAreNotTakenForOrders() throws IOException {
        init.record("7", "{`id`:7,`total`:10}", "id=1");

        assertThat(init.run().shortfall()).contains("DEFAULT_EVENT_TYPE");
        assertThat(init.outcomes(init.run("1"))).containsExactly("7 10.00 USD");
    }

    @Test
    void noQuestionPrintsAValueThatIsNoIdTypeOrAmount() throws IOException {
        init.routed(
                "OrderCreated",
                "ann@example.com",
                "{`id`:7,`cartId`:8,`betrag`:20,`pan`:4242424242424242,`name`:`Ann Lee`,`sourceId`:`tok_secret`,"
                        + "`paymentMethod`:`secret1`,`payment_method_id`:`secret2`,`card`:{`id`:`secret3`}}");

        init.run();

        assertThat(init.asked()).containsExactly("AMOUNT_FIELD", "ORDER_ID_FIELD", "PAYMENT_METHOD_FIELD");
        assertThat(init.transcript()).doesNotContain("secret", "4242", "Ann", "ann@");
    }

    @Test
    void aWrongVariableIsRefusedByItsName() {
        init.answers.put("AMOUNT_FIELD", "total");

        assertThatThrownBy(init::run).hasMessageStartingWith("AMOUNT_FIELD must be a JSON pointer");
    }

    @Test
    void aShellReadsTheFileBackWhateverAFieldIsCalled(@TempDir Path folder) throws Exception {
        String pointer = "/it's $(echo x) `echo y` \"total\" \\ $HOME; #";
        Path file = folder.resolve("payonce.env");
        VariablesFile.write(file, Map.of("AMOUNT_FIELD", pointer), false);

        Process shell = new ProcessBuilder("sh", "-c", ". \"$0\" && printenv AMOUNT_FIELD", file.toString()).start();

        assertThat(shell.inputReader().lines()).containsExactly(pointer);
        assertThatThrownBy(() -> VariablesFile.write(file, Map.of(), false))
                .isInstanceOf(FileAlreadyExistsException.class);
    }

    private void cloudEvent(String mode, String type, String data) {
        String id = "ce-" + init.samples.size();
        if (mode.equals("binary") || (mode.equals("both") && init.samples.size() % 2 == 1)) {
            init.record("cus_1", data, "ce_specversion=1.0", "ce_id=" + id, "ce_type=com.acme.order." + type);
        } else {
            init.record(
                    "cus_1",
                    "{`specversion`:`1.0`,`id`:`%s`,`source`:`/shop`,`type`:`com.acme.order.%s`,`data`:%s}"
                            .formatted(id, type, data));
        }
    }
}
