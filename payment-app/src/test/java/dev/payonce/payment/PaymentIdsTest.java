package dev.payonce.payment;

import static dev.payonce.payment.Story.NAMES;
import static dev.payonce.payment.Story.PRICE;
import static dev.payonce.payment.Story.creation;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Golden values, worked out apart from this code. A release that changes one charges open payments again. */
class PaymentIdsTest {
    @Test
    void keysNeverChange() {
        assertThat(NAMES.key("42", 0, 0)).isEqualTo("po1-aa7287352271a3dbcdfbf9d2fdac6087-0-0");
        assertThat(NAMES.key("đơn/7", 2, 13)).isEqualTo("po1-a0349b1cfe0db4ed4c646aa16d226239-2-13");
    }

    @Test
    void referencesNeverChange() {
        assertThat(NAMES.reference("Ab-4_2.x", 0)).isEqualTo("po1:shop:Ab-4_2.x");
        assertThat(NAMES.reference("42", 2)).isEqualTo("po1:shop:42:refund2");
        assertThat(NAMES.reference("7".repeat(52), 0)).isEqualTo("po1:shop:" + "7".repeat(52));
        assertThat(NAMES.reference("7".repeat(53), 0)).isEqualTo("po1:~100abc942545626a49009ad0a858d179");
        assertThat(NAMES.reference("đơn7", 1)).isEqualTo("po1:~a326a1b2b6ce51441e2d59cdab07b039:refund1");
        assertThat(new PaymentIds("my shop").reference("42", 0)).isEqualTo("po1:~5647c85fb0dad0665456fda99b3f4fcb");
    }

    @Test
    void outcomeIdsNeverChange() {
        assertThat(Stream.of(Outcome.Type.values()).map(type -> NAMES.outcomeId("42", type, 0)))
                .containsExactly(
                        "40ee5280-496c-8ecd-a8aa-10047b572b4d",
                        "569f399a-3d15-89f1-abdc-81b215bda0b3",
                        "ca46967c-b7d3-84f3-839b-3a9e2109d942",
                        "edd099bd-6ae9-87f3-af66-b78bfdad4262",
                        "958656d1-1f93-82a6-9ea1-f0d503a2cddc");
        assertThat(NAMES.outcomeId("42", Outcome.Type.REFUND_FAILED, 2))
                .isEqualTo("00faa0e1-8a68-8657-a037-97ef2d779f16");
    }

    @Test
    void fingerprintsNeverChange() {
        assertThat(PaymentIds.fingerprint(creation("any", PRICE))).isEqualTo(3514960471221405716L);
        assertThat(PaymentIds.fingerprint(new OrderEvent.Cancelled("any", "42")))
                .isEqualTo(4817163822638517250L);
    }

    @Test
    void statusesAndReasonsAreSpelledInLowerCase() {
        assertThat(Status.REFUND_FAILED.code()).isEqualTo("refund_failed");
        assertThat(Refusal.Reason.ofCode("bad_amount")).hasValue(Refusal.Reason.BAD_AMOUNT);
        assertThat(Refusal.Reason.ofCode("BAD_AMOUNT")).isEmpty();
    }

    @Test
    void noOrderCanPassForAnother() {
        assertThat(new PaymentIds("a").key("bc", 0, 0)).isNotEqualTo(new PaymentIds("ab").key("c", 0, 0));
        assertThat(NAMES.reference("42:refund1", 0)).isNotEqualTo(NAMES.reference("42", 1));
    }

    @Test
    void aKeyFitsTheBanksLimitWhateverItNames() {
        assertThat(NAMES.key("x".repeat(512), Integer.MAX_VALUE, Integer.MAX_VALUE))
                .hasSizeLessThanOrEqualTo(64);
    }
}
