package dev.payonce.topology;

import static dev.payonce.topology.TopologyRig.KAFKA;
import static dev.payonce.topology.TopologyRig.START;
import static dev.payonce.topology.TopologyRig.header;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.bank.ScriptedBank;
import dev.payonce.format.EnvelopeFormat;
import dev.payonce.kafka.InternalNames;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import dev.payonce.payment.Payment;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.PaymentMachine;
import dev.payonce.payment.Status;
import dev.payonce.topology.dedup.Deduplication;
import dev.payonce.topology.stage.ChargeFrom;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PaymentTopologyTest {
    @TempDir
    Path stateDir;

    private TopologyRig rig;

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void anOrderIsChargedOnceHoweverItIsRepeated() {
        start(setup -> {});
        rig.created("e1", "101", 5);
        rig.created("e1", "101", 5);
        rig.settle();
        rig.created("e2", "101", 5);
        rig.settle();

        assertThat(rig.bank.charges()).extracting(BankCall.Charge::amount).containsExactly(Money.of(500, "USD"));
        assertThat(rig.outcomes()).containsExactly("PaymentCompleted 101");
        assertThat(rig.deadLetterReasons()).isEmpty();
        assertThat(rig.openOrders()).isEmpty();
    }

    @Test
    void aPaymentWithACallOpenIsStoredByTheCommit() {
        start(setup -> {});
        rig.advance(Duration.ofMillis(1));
        rig.created("e0", "100", 5);
        rig.settle();

        rig.created("e1", "101", 5);
        rig.advance(Duration.ofMillis(1));

        assertThat(rig.bank.openCalls()).isOne();
        assertThat(rig.store().get("101").status()).isEqualTo(Status.CHARGING);
        assertThat(rig.openOrders()).containsExactly("101");
    }

    @Test
    void aNewOwnerSendsItselfARecordBeforeItResumesWithTheSameKey() {
        start(setup -> {});
        OrderEvent created = new OrderEvent.Created("e1", "101", Money.of(500, "USD"), Payer.NONE);
        LedgerInput delivery = new LedgerInput.Delivery(created, LedgerInput.Origin.LIVE, START.toEpochMilli());
        Payment left = new PaymentMachine(new PaymentIds("shop"), TopologyRig.TERMS)
                .decide(Payment.unseen("101"), delivery, START.toEpochMilli())
                .payment();
        rig.store().replace(Payment.unseen("101"), left);

        rig.advance(Duration.ofMillis(1));
        assertThat(rig.bank.calls()).isEmpty();
        assertThat(rig.read(KAFKA.ledgerTopic()))
                .extracting(record -> EnvelopeFormat.read(record.value()).input())
                .containsExactly(new LedgerInput.Wake("101"));

        rig.settle();
        assertThat(rig.bank.calls())
                .extracting(call -> ((BankCall.Send) call).key())
                .containsExactly(new PaymentIds("shop").key("101", 0, 0));
        assertThat(rig.outcomes()).containsExactly("PaymentCompleted 101");
    }

    @Test
    void aBacklogWaitsInTheStoreAndLeavesUnderTheBound() {
        start(setup -> setup.maxInFlight = 2);
        for (int i = 0; i < 60; i++) {
            rig.created("e" + i, "order-" + i, 5);
            rig.advance(Duration.ofMillis(1));
        }
        assertThat(rig.bank.openCalls()).isEqualTo(2);
        assertThat(rig.openOrders()).hasSize(60);

        rig.settle();
        assertThat(rig.outcomes()).hasSize(60).doesNotHaveDuplicates();
        assertThat(rig.bank.charges()).hasSize(60);
    }

    @Test
    void aStuckPaymentHoldsUpNoOther() {
        start(setup -> setup.maxInFlight = 1);
        rig.created("e1", "stuck", 5);
        rig.created("e2", "sound", 5);
        for (int i = 0; i < 10; i++) {
            rig.advance(Duration.ofSeconds(1));
            rig.bank.answerAll(call -> call.subject().orderId().equals("stuck")
                    ? new BankAnswer.Unknown("time-out")
                    : ScriptedBank.approving(call));
        }

        assertThat(rig.outcomes()).containsExactly("PaymentCompleted sound");
        assertThat(rig.store().get("stuck").status()).isEqualTo(Status.UNKNOWN);
    }

    @Test
    void aCancellationDuringTheChargeIsAnsweredAfterIt() {
        start(setup -> {});
        rig.created("e1", "101", 5);
        rig.cancelled("e2", "101");
        rig.settle();
        assertThat(rig.outcomes()).containsExactly("PaymentCompleted 101", "PaymentRefunded 101");
    }

    @Test
    void aRecordOlderThanAKeyLivesIsLookedUpBeforeItIsCharged() {
        start(setup -> {});
        rig.routed("e1", "OrderCreated", "101", "{\"total\":5}", START.minus(Duration.ofDays(2)));
        rig.settle();

        assertThat(rig.bank.calls()).hasExactlyElementsOfTypes(BankCall.LookUp.class, BankCall.Send.class);
        assertThat(rig.read(KAFKA.sagaTopic()))
                .singleElement()
                .satisfies(outcome -> assertThat(outcome.getRecordTime()).isAfter(START));
    }

    @Test
    void anOrderFromBeforeChargeFromIsNeitherChargedNorReportedUndone() {
        start(setup -> setup.chargeFrom = new ChargeFrom(START.toEpochMilli()));
        rig.routed("e1", "OrderCreated", "old", "{\"total\":5}", START.minusMillis(1));
        rig.created("e1", "old", 5);
        rig.cancelled("e2", "old");
        rig.routed("e3", "OrderCreated", "new", "{\"total\":5}", START);
        rig.settle();

        assertThat(rig.outcomes()).containsExactly("PaymentCompleted new");
        assertThat(rig.deadLetterReasons()).containsExactly("external_order");
        assertThat(rig.store().get("old").status()).isEqualTo(Status.EXTERNAL);
    }

    @Test
    void afterATakeOverACancellationWaitsForItsOrderAndThenIsADeadLetterWithItsOwnPlace() {
        Duration stuckAfter = Duration.ofMinutes(5);
        start(setup -> setup.chargeFrom = new ChargeFrom(START.toEpochMilli(), stuckAfter));
        rig.cancelled("e1", "late");
        rig.cancelled("e2", "removed");
        rig.advance(stuckAfter.minusMillis(1));
        assertThat(rig.openOrders()).containsExactly("late", "removed");
        assertThat(rig.deadLetterReasons()).isEmpty();

        rig.created("e3", "late", 5);
        rig.settle();

        assertThat(rig.outcomes()).containsExactly("PaymentCancelled late");
        assertThat(rig.read(KAFKA.deadLetterTopic()))
                .singleElement()
                .satisfies(letter -> assertThat(List.of("id", "dlq.reason", "dlq.offset", "dlq.timestamp"))
                        .map(name -> TopologyRig.header(letter, name))
                        .containsExactly("e2", "external_order", "1", Long.toString(START.toEpochMilli())));
        assertThat(rig.bank.calls()).isEmpty();
        assertThat(rig.openOrders()).isEmpty();
    }

    @Test
    void anExpiredEventIdIsSweptAndTheLedgerStillCatchesItsRepeat() {
        start(setup -> {});
        rig.created("e1", "101", 5);
        rig.settle();

        rig.advance(Deduplication.MEMORY);
        assertThat(rig.driver.getKeyValueStore(InternalNames.PROCESSED_EVENTS).all())
                .isExhausted();

        rig.created("e1", "101", 5);
        rig.settle();
        assertThat(rig.bank.charges()).hasSize(1);
        assertThat(rig.outcomes()).hasSize(1);
    }

    @Test
    void aDeadLetterIsTheOriginalWithWhyAndWhence() {
        start(setup -> {});
        rig.created("e1", "101", 5);
        rig.routed("e2", "OrderCreated", "102", "{\"total\":", START.minusSeconds(9));

        TestRecord<byte[], byte[]> letter = rig.read(KAFKA.deadLetterTopic()).get(0);
        assertThat(letter.key()).asString(UTF_8).isEqualTo("102");
        assertThat(letter.value()).asString(UTF_8).isEqualTo("{\"total\":");
        assertThat(List.of("id", "dlq.reason", "dlq.topic", "dlq.partition", "dlq.offset", "dlq.timestamp"))
                .map(name -> header(letter, name))
                .containsExactly("e2", "unreadable", "outbox.event.Order", "0", "1", "1798761591000");
    }

    @Test
    void aDeadLetterTooLargeForTheBrokerLosesOnlyItsValue() {
        start(setup -> {});
        rig.routed("e1", "OrderCreated", "101", " ".repeat(TopologyRig.MAX_DEAD_LETTER_BYTES + 1), START);

        TestRecord<byte[], byte[]> letter = rig.read(KAFKA.deadLetterTopic()).get(0);
        assertThat(letter.value()).isNull();
        assertThat(header(letter, "id")).isEqualTo("e1");
        assertThat(header(letter, "dlq.reason")).isEqualTo("too_large");
    }

    @Test
    void nothingElseOfAPayloadEntersOurOwnTopics() {
        start(setup -> {});
        rig.routed("e1", "OrderCreated", "101", "{\"total\":5,\"address\":\"Secret Street\"}", START);
        rig.routed("e2", "OrderCreated", "101", "{\"total\":6,\"address\":\"Secret Street\"}", START);
        rig.settle();

        assertThat(rig.driver.producedTopicNames()).contains(KAFKA.deadLetterTopic(), KAFKA.ledgerTopic());
        assertThat(rig.driver.producedTopicNames().stream().flatMap(topic -> rig.read(topic).stream()))
                .filteredOn(record -> record.value() != null)
                .isNotEmpty()
                .noneMatch(record -> new String(record.value(), UTF_8).contains("Secret"));
    }

    private void start(Consumer<TopologyRig.Setup> change) {
        TopologyRig.Setup setup = new TopologyRig.Setup();
        change.accept(setup);
        rig = new TopologyRig(stateDir, setup);
    }
}
