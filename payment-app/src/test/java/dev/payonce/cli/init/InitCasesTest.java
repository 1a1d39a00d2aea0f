package dev.payonce.cli.init;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.payonce.cli.preview.Preview;
import dev.payonce.outbox.InputCase;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.registry.FakeRegistry;
import dev.payonce.registry.SchemaRegistry;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each shop's case, with its settings withheld but for the unit and the default currency, which no record can tell. */
class InitCasesTest {
    @AutoClose
    private static final FakeRegistry FAKE = new FakeRegistry();

    @AutoClose
    private static final SchemaRegistry REGISTRY = FAKE.client();

    /** The cases that are asked about, with the shop's answers. All the others must be set up rightly unasked. */
    private static final Map<String, List<String>> ANSWERS = Map.of(
            "currency-beside-amount", List.of("AMOUNT_FIELD=/total_price_set/presentment_money/amount"),
            "currency-under-unit", List.of("AMOUNT_FIELD=/orderTotalPrice/*/price/taxIncludedAmount/value"),
            "type-own-words",
                    List.of(
                            "EVENT_TYPE_FIELD=/paymentOrderStatus",
                            "CHARGE_EVENT=PENDING",
                            "CANCEL_EVENT=CANCELLED",
                            "AMOUNT_FIELD=/price"),
            "total-below-minor-unit", List.of("AMOUNT_ROUNDING=half_up"),
            "total-only-in-lines", List.of("AMOUNT_FIELD=/lineItems/*/totalPrice"),
            "type-near-miss", List.of("CHARGE_EVENT=OrderCreatedEvent"),
            "cancel-with-own-id", List.of("ORDER_ID_FIELD=key"));

    /** These expect the dead letters of the default settings, which is what init is there to cure. */
    private static final Map<String, List<String>> CURED = Map.of(
            "type-near-miss", List.of("920000001 5.00 USD"),
            "cancel-with-own-id", List.of("920000006 7.00 USD", "920000005 cancel"));

    static Stream<InputCase> shops() throws IOException {
        return InputCase.in("shops").stream();
    }

    @ParameterizedTest
    @MethodSource("shops")
    void isSetUpRightlyOrAskedAbout(InputCase given) throws IOException {
        given.registerSchemas(FAKE);
        Init init = new Init(REGISTRY);
        given.records().forEach(record -> init.record(record.key(), record.value(), record.headers()));
        init.answers.put("AMOUNT_UNIT", given.json().at("/settings/AMOUNT_UNIT").asText("major"));

        for (String answer : ANSWERS.getOrDefault(given.toString(), List.of())) {
            String[] parts = answer.split("=", 2);
            Setup.Result open = init.run();
            assertThat(open.isUsable()).as(init::transcript).isFalse();
            assertThat(open.shortfall()).contains(parts[0]);
            assertThat(init.said).anyMatch(line -> line.matches(" +\\d+\\) +\\Q" + parts[1] + "\\E( .*)?"));
            init.answers.put(parts[0], parts[1]);
        }
        Setup.Result result = init.run();

        List<String> outcomes = init.outcomes(result);
        if (CURED.containsKey(given.toString())) {
            assertThat(outcomes).isEqualTo(CURED.get(given.toString()));
            return;
        }
        List<String> cancelled =
                given.expected("cancelled").valueStream().map(JsonNode::asText).toList();
        assertThat(outcomes)
                .noneMatch(outcome -> outcome.endsWith("dead letter"))
                .filteredOn(outcome ->
                        outcome.matches(".* [A-Z]{3}") && cancelled.stream().noneMatch(outcome::startsWith))
                .containsExactlyInAnyOrderElementsOf(given.expected("charges")
                        .valueStream()
                        .map(charge -> charge.get("order_id").asText() + " "
                                + Money.of(
                                        charge.get("amount").asLong(),
                                        charge.get("currency").asText()))
                        .toList());
        List<Preview.Entry> entries = init.served(result).entries();
        assertThat(entries.stream().flatMap(entry -> entry.event().stream()))
                .filteredOn(OrderEvent.Cancelled.class::isInstance)
                .map(OrderEvent.Cancelled.class::cast)
                .map(event -> cancelled.contains(event.orderId()) ? event.orderId() : event.otherSpelling())
                .containsExactlyInAnyOrderElementsOf(cancelled);
        assertThat(entries.stream().flatMap(entry -> entry.order().stream()))
                .map(order -> order.payer().customerId())
                .containsAll(given.expected("charges").findValuesAsText("customer_id"));
    }
}
