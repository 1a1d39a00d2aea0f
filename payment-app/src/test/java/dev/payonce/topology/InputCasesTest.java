package dev.payonce.topology;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.payonce.deadletters.DeadLetterBuilder;
import dev.payonce.outbox.InputCase;
import dev.payonce.outbox.InputSettings;
import dev.payonce.payment.BankCall;
import dev.payonce.registry.FakeRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every input case, from the orders topic to the bank. Cases with equal settings share a topology. */
class InputCasesTest {
    @AutoClose
    private static final FakeRegistry REGISTRY = new FakeRegistry();

    private static final Map<InputSettings, IntakeRig> RIGS = new HashMap<>();

    @TempDir
    private static Path stateDirs;

    @AfterAll
    static void closeRigs() {
        RIGS.values().forEach(IntakeRig::close);
    }

    @ParameterizedTest
    @MethodSource("dev.payonce.outbox.InputCase#all")
    void givesItsChargesAndDeadLetters(InputCase given) {
        IntakeRig intake = rigFor(given.curedSettings());
        int earlier = intake.rig.bank.charges().size();
        send(given, intake);

        List<String> cancelled = texts(given.expected("cancelled"));
        List<BankCall.Charge> charges =
                intake.rig.bank.charges().stream().skip(earlier).toList();
        // Whether a cancelled order is charged first is a race, so only the other charges are counted.
        assertThat(charges)
                .filteredOn(charge -> !cancelled.contains(charge.orderId()))
                .hasSameSizeAs(given.expected("charges"));
        given.expected("charges")
                .forEach(expected -> assertThat(charges).anyMatch(charge -> matches(charge, expected)));
        assertThat(intake.rig.deadLetterReasons())
                .containsExactlyInAnyOrderElementsOf(texts(given.expected("dead_letters")));
        List<String> told = new ArrayList<>();
        (given.expected("completed").isArray()
                        ? texts(given.expected("completed"))
                        : given.expected("charges").findValuesAsText("order_id"))
                .forEach(id -> told.add("PaymentCompleted " + id));
        for (String id : cancelled) {
            boolean charged =
                    charges.stream().anyMatch(charge -> charge.orderId().equals(id));
            told.addAll(
                    charged
                            ? List.of("PaymentCompleted " + id, "PaymentRefunded " + id)
                            : List.of("PaymentCancelled " + id));
        }
        assertThat(intake.rig.outcomes()).containsExactlyInAnyOrderElementsOf(told);
    }

    /** Under the cure that its dead letter asks for, the test above holds each of these to its whole result. */
    @ParameterizedTest
    @MethodSource("refusedCases")
    void aCaseThatIsRefusedMovesNoWrongMoneyAndNamesItsCure(InputCase given) {
        try (IntakeRig intake =
                new IntakeRig(stateDirs.resolve(given.toString()), REGISTRY, setup -> setup.input = given.settings())) {
            send(given, intake);

            List<String> orders = new ArrayList<>(texts(given.expected("cancelled")));
            orders.addAll(given.expected("charges").findValuesAsText("order_id"));
            assertThat(intake.rig.bank.charges()).map(BankCall.Charge::orderId).isSubsetOf(orders);
            assertThat(intake.rig.outcomes()).allMatch(outcome -> outcome.startsWith("PaymentCompleted"));
            assertThat(intake.rig.read(TopologyRig.KAFKA.deadLetterTopic()))
                    .isNotEmpty()
                    .allSatisfy(letter -> assertThat(TopologyRig.header(letter, DeadLetterBuilder.DETAIL))
                            .contains("ORDER_ID_FIELD"));
        }
    }

    static Stream<InputCase> refusedCases() throws IOException {
        return InputCase.all().stream().filter(InputCase::isRefused);
    }

    private static IntakeRig rigFor(InputSettings settings) {
        return RIGS.computeIfAbsent(
                settings,
                same -> new IntakeRig(
                        stateDirs.resolve("rig-" + RIGS.size()), REGISTRY, setup -> setup.input = settings));
    }

    private static void send(InputCase given, IntakeRig intake) {
        given.registerSchemas(REGISTRY);
        given.records()
                .forEach(record -> intake.send(record.key(), record.value(), record.headers(), TopologyRig.START));
        intake.drain();
    }

    private static boolean matches(BankCall.Charge charge, JsonNode expected) {
        List<String> amounts = expected.has("amount")
                ? List.of(expected.get("amount").asText())
                : texts(expected.get("amount_any_of"));
        return charge.orderId().equals(expected.get("order_id").asText())
                && charge.amount()
                        .currencyCode()
                        .equals(expected.get("currency").asText())
                && (!expected.has("customer_id")
                        || expected.get("customer_id")
                                .asText()
                                .equals(charge.payer().customerId()))
                && amounts.contains(Long.toString(charge.amount().minor()));
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}
