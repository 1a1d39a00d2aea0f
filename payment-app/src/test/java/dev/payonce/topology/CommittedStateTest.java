package dev.payonce.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.payonce.bank.ScriptedBank;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.PaymentIds;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import org.apache.kafka.common.utils.Bytes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Takes over the stores that version 1 of the formats left behind. Each order is named for how it was left. */
class CommittedStateTest {
    private static final PaymentIds NAMES = new PaymentIds("shop");

    private TopologyRig rig;

    @BeforeEach
    void restore(@TempDir Path stateDir) throws IOException {
        rig = new TopologyRig(stateDir, new TopologyRig.Setup());
        for (String line : Resources.readLines(Resources.getResource("committed-state-v1.txt"), UTF_8)) {
            String[] entry = line.split(" ", 3);
            rig.driver
                    .<Bytes, byte[]>getKeyValueStore(entry[0])
                    .put(
                            Bytes.wrap(HexFormat.of().parseHex(entry[1])),
                            HexFormat.of().parseHex(entry[2]));
        }
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void itsOpenPaymentsAreCarriedThroughUnderTheirOwnKeys() {
        runForAMinute();

        assertThat(rig.openOrders()).isEmpty();
        assertThat(rig.outcomes())
                .containsExactlyInAnyOrder(
                        "PaymentCompleted sent",
                        "PaymentCompleted unknown-and-cancelled",
                        "PaymentRefunded unknown-and-cancelled",
                        "PaymentCompleted key-spent",
                        "PaymentCompleted pending",
                        "PaymentFailed refused",
                        "PaymentCompleted renewed",
                        "PaymentRefunded refunding");
        assertThat(rig.bank.calls())
                .filteredOn(BankCall.Send.class::isInstance)
                .extracting(call -> ((BankCall.Send) call).key())
                .containsExactlyInAnyOrder(
                        NAMES.key("sent", 0, 0),
                        NAMES.key("unknown-and-cancelled", 0, 0),
                        NAMES.key("unknown-and-cancelled", 1, 0),
                        NAMES.key("key-spent", 0, 1),
                        NAMES.key("refused", 0, 0),
                        NAMES.key("renewed", 0, 0),
                        NAMES.key("refunding", 1, 0));
    }

    @Test
    void itsEventsAndClosedOrdersAreRemembered() {
        runForAMinute();
        rig.outcomes();

        rig.created("a new id", "completed", 5);
        rig.created("create completed", "another order", 5);
        rig.cancelled("cancel completed", "completed");
        rig.settle();

        assertThat(rig.deadLetterReasons()).containsExactly("event_id_reused");
        assertThat(rig.outcomes()).containsExactly("PaymentRefunded completed");
    }

    private void runForAMinute() {
        for (int step = 0; step < 240; step++) {
            rig.advance(Duration.ofMillis(250));
            rig.bank.answerAll(CommittedStateTest::answer);
        }
    }

    /** A new owner believes a refusal only once it has heard it itself. */
    private static BankAnswer answer(BankCall call) {
        String orderId = call.subject().orderId();
        if (orderId.equals("refused") && call instanceof BankCall.Send) {
            return new BankAnswer.Refused("not_allowed");
        }
        return orderId.equals("pending")
                ? new BankAnswer.Found(
                        List.of(new BankAnswer.Entry("ch_1", 500, "USD", BankAnswer.Standing.SUCCEEDED, null)))
                : ScriptedBank.approving(call);
    }
}
