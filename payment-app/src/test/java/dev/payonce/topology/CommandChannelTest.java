package dev.payonce.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.deadletters.DeadLetterBuilder;
import dev.payonce.eventuate.EventuateSettings;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.LedgerInput;
import dev.payonce.topology.commands.CommandChannel;
import dev.payonce.topology.stage.ChargeFrom;
import io.eventuate.common.json.mapper.JSonMapper;
import io.eventuate.tram.commands.common.Command;
import io.eventuate.tram.commands.common.DefaultCommandNameMapping;
import io.eventuate.tram.commands.common.ReplyMessageHeaders;
import io.eventuate.tram.commands.consumer.CommandHandlerParams;
import io.eventuate.tram.commands.producer.CommandMessageFactory;
import io.eventuate.tram.messaging.common.Message;
import io.eventuate.tram.messaging.common.MessageImpl;
import io.eventuate.tram.sagas.common.SagaCommandHeaders;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Eventuate's own classes build every command, and read every reply. */
class CommandChannelTest {
    private static final String COMMANDS = "paymentService";
    private static final String REPLIES = "shop.OrderSaga-reply";
    private static final Instant LAST_YEAR = TopologyRig.START.minus(Duration.ofDays(365));

    public record ChargePaymentCommand(String orderId, Object total) implements Command {}

    public record CancelPaymentCommand(String orderId) implements Command {}

    public record ShipCommand(String orderId) implements Command {}

    public record Payload(String orderId, Long amountMinor, String currency, String chargeId, String reason) {}

    private final Set<String> topics = new HashSet<>(Set.of(REPLIES));
    private TopologyRig rig;

    @BeforeEach
    void start(@TempDir Path folder) {
        TopologyRig.Setup setup = new TopologyRig.Setup();
        setup.chargeFrom = new ChargeFrom(LAST_YEAR.toEpochMilli() + 1);
        setup.commands = CommandChannel.of(
                EventuateSettings.on(COMMANDS),
                topic -> topics.contains(topic) ? Optional.empty() : Optional.of("does not exist"));
        rig = new TopologyRig(folder, setup);
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void aChargeIsAnsweredOnceTheBankHasAndAsEventuateWouldCorrelateIt() {
        Message command = message("m1", charge("o1", 12.5), REPLIES);
        send(command);
        rig.advance(Duration.ofMillis(50));
        assertThat(replies()).isEmpty();

        rig.settle();
        List<TestRecord<byte[], byte[]>> records = rig.read(REPLIES);
        assertThat(records).hasSize(1);
        Message reply = read(records.get(0));
        assertThat(records.get(0).key()).asString(UTF_8).isEqualTo("saga-1");
        assertThat(reply.getId()).isNotBlank();
        assertThat(reply.getHeaders())
                .containsAllEntriesOf(
                        new CommandHandlerParams(command, Map.class, Optional.empty()).getCorrelationHeaders())
                .containsEntry(Message.DESTINATION, REPLIES)
                .containsEntry(ReplyMessageHeaders.REPLY_OUTCOME, "SUCCESS")
                .containsEntry(ReplyMessageHeaders.REPLY_TYPE, "dev.payonce.replies.PaymentCompleted");
        assertThat(payloadOf(reply)).isEqualTo(new Payload("o1", 1250L, "USD", "ch_o1", null));
        assertThat(rig.outcomes()).containsExactly("PaymentCompleted o1");
    }

    @Test
    void everyNewIdIsAnsweredNoRepeatIsAndMoneyMovesOnce() {
        for (String id : List.of("m1", "m1", "m2")) {
            send(id, charge("o1", 10));
        }
        rig.settle();
        for (String id : List.of("m2", "m3", "m3")) {
            send(id, charge("o1", 10));
        }
        for (String id : List.of("m4", "m4", "m5")) {
            send(id, cancel("o1"));
        }
        rig.settle();
        send("m6", cancel("o1"));
        assertThat(replies())
                .containsExactly(
                        "m1 SUCCESS PaymentCompleted",
                        "m2 SUCCESS PaymentCompleted",
                        "m3 SUCCESS PaymentCompleted",
                        "m4 SUCCESS PaymentRefunded",
                        "m5 SUCCESS PaymentRefunded",
                        "m6 SUCCESS PaymentRefunded");
        assertThat(rig.bank.calls()).hasSize(2);
    }

    @Test
    void anIdThatComesBackWithAnotherCommandIsNoRepeat() {
        send("m1", charge("o1", 10));
        send("m1", charge("o2", 10));
        rig.settle();
        assertThat(rig.read(REPLIES).stream().map(record -> read(record).getId()))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void nothingIsSaidWhileTheOutcomeIsUnknown() {
        send("m1", charge("o1", 10));
        send("m2", cancel("o1"));
        for (int i = 0; i < 10; i++) {
            rig.advance(Duration.ofSeconds(10));
            rig.bank.answerAll(call -> new BankAnswer.Unknown("time-out"));
        }
        assertThat(replies()).isEmpty();

        rig.advance(Duration.ofSeconds(10));
        for (int i = 0; i < 3; i++) {
            rig.advance(Duration.ofSeconds(10));
            rig.settle();
        }
        assertThat(replies()).containsExactly("m1 SUCCESS PaymentCompleted", "m2 SUCCESS PaymentRefunded");
        assertThat(rig.store().get("o1").unanswered()).isEmpty();
    }

    @Test
    void aDeclineFailsTheChargeAndLeavesNothingToUndo() {
        send("m1", charge("o1", 10));
        decline();
        send("m2", charge("o1", 10));
        send("m3", cancel("o1"));
        assertThat(replies())
                .containsExactly(
                        "m1 FAILURE PaymentFailed no_funds",
                        "m2 FAILURE PaymentFailed no_funds",
                        "m3 SUCCESS PaymentCancelled charge_failed");
    }

    @Test
    void aDeclinedRefundFailsTheCompensationAndTheOrderStaysPaid() {
        send("m1", charge("o1", 10));
        rig.settle();
        send("m2", cancel("o1"));
        send("m3", charge("o1", 10));
        decline();
        send("m4", cancel("o1"));
        assertThat(replies())
                .containsExactly(
                        "m1 SUCCESS PaymentCompleted",
                        "m2 FAILURE RefundFailed no_funds",
                        "m3 SUCCESS PaymentCompleted",
                        "m4 FAILURE RefundFailed no_funds");
    }

    @Test
    void aChargeForAnUndoneOrderFailsOnceNoMoneyIsHeld() {
        send("m1", cancel("o1"));
        send("m2", charge("o1", 10));
        assertThat(replies())
                .containsExactly(
                        "m1 SUCCESS PaymentCancelled unknown_order", "m2 FAILURE PaymentCancelled already_cancelled");

        rig.created("e1", "o2", 10);
        rig.settle();
        rig.cancelled("e2", "o2");
        send("m3", charge("o2", 10));
        assertThat(replies()).isEmpty();
        rig.settle();
        assertThat(replies()).containsExactly("m3 FAILURE PaymentRefunded");
    }

    @Test
    void aConflictingChargeFailsAndTheFirstStands() {
        send("m1", charge("o1", 10));
        send("m2", charge("o1", 11));
        rig.settle();
        assertThat(replies()).containsExactly("m2 FAILURE PaymentFailed order_conflict", "m1 SUCCESS PaymentCompleted");
        assertThat(rig.read(TopologyRig.KAFKA.deadLetterTopic()))
                .singleElement()
                .matches(letter ->
                        TopologyRig.header(letter, DeadLetterBuilder.TOPIC).equals(COMMANDS));
    }

    @Test
    void anExternalOrderThatHasFailedASagaIsNeverChargedByARelease() {
        send(JSonMapper.toJson(message("m1", charge("o1", 10), REPLIES)), LAST_YEAR);
        assertThat(replies()).isEmpty();

        send("m2", charge("o1", 10));
        send("m3", cancel("o1"));
        rig.routed("e1", "OrderCreated", "o2", "{\"total\":10}", LAST_YEAR);
        send("m4", charge("o2", 10));
        rig.toLedger(new LedgerInput.OperatorRequest("o2", LedgerInput.Action.RELEASE, 0, "", 0));
        rig.settle();
        assertThat(replies())
                .containsExactly(
                        "m2 FAILURE PaymentFailed external_order",
                        "m3 FAILURE RefundFailed external_order",
                        "m4 FAILURE PaymentFailed external_order");
        assertThat(rig.outcomes()).containsExactly("PaymentCancelled o2");
        assertThat(rig.bank.calls()).singleElement().isInstanceOf(BankCall.LookUp.class);
    }

    @Test
    void anUnreadableCommandFailsOnceIfItSaysWhereTo() {
        send("m1", charge("o1", "1,250"));
        send("m1", charge("o1", "1,250"));
        send("m2", cancel(null));
        send("m3", new ShipCommand("o1"));
        Message cutOff = message("m4", charge("o1", 10), REPLIES);
        cutOff.setPayload("{\"orderId\":");
        send(cutOff);
        send("not JSON", TopologyRig.START);
        send("", TopologyRig.START);
        rig.settle();
        assertThat(replies())
                .containsExactly(
                        "m1 FAILURE PaymentFailed bad_amount",
                        "m2 FAILURE RefundFailed no_order_id",
                        "m3 FAILURE PaymentFailed no_event_type",
                        "m4 FAILURE PaymentFailed unreadable");
        assertThat(rig.deadLetterReasons()).hasSize(7);
        assertThat(rig.bank.calls()).isEmpty();
    }

    @Test
    void aCommandThatCannotBeAnsweredMovesNoMoneyAndCanBeSentAgain() {
        List<String> channels = List.of(
                "not a topic",
                "..",
                "x".repeat(250),
                COMMANDS,
                "saga.payment",
                "outbox.event.Order",
                "payonce.dead-letters",
                "payonce-by-order-id-repartition",
                "payonce-payments-changelog",
                "payonce-identity",
                "__consumer_offsets");
        topics.addAll(channels);
        channels.forEach(channel -> send(message("m1", charge("o1", 10), channel)));
        topics.remove(REPLIES);
        send("m1", charge("o1", 10));
        rig.created("e1", "o2", 10);
        rig.settle();
        assertThat(rig.deadLetterReasons()).hasSize(channels.size() + 1).containsOnly("unanswerable");
        assertThat(rig.outcomes()).containsExactly("PaymentCompleted o2");

        topics.add(REPLIES);
        send("m1", charge("o1", 10));
        rig.settle();
        assertThat(replies()).containsExactly("m1 SUCCESS PaymentCompleted");
    }

    @Test
    void aReplayOfItsDeadLetterDoesNothingForACommandThatHasFailed() {
        send("m1", charge("o1", 10));
        send("m2", charge("o1", 11));
        send("m3", charge("o2", "1,250"));
        rig.settle();
        List<TestRecord<byte[], byte[]>> letters = rig.read(TopologyRig.KAFKA.deadLetterTopic());
        assertThat(letters).hasSize(2);
        letters.forEach(letter -> rig.pipe(TopologyRig.KAFKA.ordersTopic(), letter));
        rig.settle();
        assertThat(rig.deadLetterReasons()).isEmpty();
        assertThat(rig.bank.calls()).hasSize(1);
    }

    @Test
    void aReplyWhoseTopicHasGoneIsKeptAsADeadLetter() {
        send("m1", charge("o1", 10));
        topics.remove(REPLIES);
        rig.settle();
        assertThat(replies()).isEmpty();
        assertThat(rig.read(TopologyRig.KAFKA.deadLetterTopic()).stream().map(CommandChannelTest::summary))
                .containsExactly("m1 SUCCESS PaymentCompleted");
    }

    @Test
    void aNotificationIsCarriedOutWithNoReply() {
        send(message("m1", charge("o1", 10), null));
        send(message("m1", charge("o1", 10), null));
        rig.settle();
        assertThat(rig.outcomes()).containsExactly("PaymentCompleted o1");
        assertThat(rig.deadLetterReasons()).isEmpty();
    }

    @Test
    void pastWhatAPaymentRemembersACommandIsADeadLetterAndNoFailure() {
        IntStream.range(0, 34).forEach(i -> send("m" + i, charge("o1", 10)));
        Message padded = message("m34", charge("o1", 10), REPLIES);
        padded.setHeader("command_padding", "x".repeat(5000));
        send(padded);
        rig.settle();
        assertThat(replies()).hasSize(32).allMatch(reply -> reply.endsWith("SUCCESS PaymentCompleted"));
        assertThat(rig.deadLetterReasons()).containsExactly("unanswerable", "unanswerable", "too_large");
    }

    @Test
    void theChannelRenumbersNoTask(@TempDir Path folder) {
        try (TopologyRig off = new TopologyRig(folder, new TopologyRig.Setup())) {
            assertThat(sourcesOf(rig)).startsWith(sourcesOf(off).toArray(String[]::new));
        }
    }

    private static List<String> sourcesOf(TopologyRig rig) {
        return rig.topology
                .describe()
                .toString()
                .lines()
                .filter(line -> line.contains("Source:") || line.contains("Sub-topology:"))
                .toList();
    }

    private void decline() {
        rig.advance(Duration.ofMillis(50));
        rig.bank.answerAll((BankCall call) -> new BankAnswer.Entry(
                "x", call.subject().amount().minor(), "USD", BankAnswer.Standing.DECLINED, "no_funds"));
        rig.settle();
    }

    private static Command charge(String orderId, Object total) {
        return new ChargePaymentCommand(orderId, total);
    }

    private static Command cancel(String orderId) {
        return new CancelPaymentCommand(orderId);
    }

    private static Message message(String id, Command command, String replyTo) {
        return CommandMessageFactory.makeMessage(
                new DefaultCommandNameMapping(),
                COMMANDS,
                command,
                replyTo,
                Map.of(
                        Message.ID,
                        id,
                        SagaCommandHeaders.SAGA_TYPE,
                        "shop.OrderSaga",
                        SagaCommandHeaders.SAGA_ID,
                        "saga-1"));
    }

    private void send(String id, Command command) {
        send(message(id, command, REPLIES));
    }

    private void send(Message message) {
        send(JSonMapper.toJson(message), TopologyRig.START);
    }

    private void send(String value, Instant at) {
        rig.pipe(COMMANDS, new TestRecord<>(null, value.getBytes(UTF_8), at));
    }

    private List<String> replies() {
        return rig.read(REPLIES).stream().map(CommandChannelTest::summary).toList();
    }

    private static String summary(TestRecord<byte[], byte[]> record) {
        Message reply = read(record);
        String reason = payloadOf(reply).reason();
        return reply.getRequiredHeader(ReplyMessageHeaders.IN_REPLY_TO) + " "
                + reply.getRequiredHeader(ReplyMessageHeaders.REPLY_OUTCOME) + " "
                + reply.getRequiredHeader(ReplyMessageHeaders.REPLY_TYPE).replace("dev.payonce.replies.", "")
                + (reason == null ? "" : " " + reason);
    }

    private static Message read(TestRecord<byte[], byte[]> record) {
        return JSonMapper.fromJson(new String(record.value(), UTF_8), MessageImpl.class);
    }

    private static Payload payloadOf(Message reply) {
        return JSonMapper.fromJson(reply.getPayload(), Payload.class);
    }
}
