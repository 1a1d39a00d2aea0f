package dev.payonce.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.bank.Dispatcher;
import dev.payonce.bank.ScriptedBank;
import dev.payonce.deadletters.DeadLetterBuilder;
import dev.payonce.format.Envelope;
import dev.payonce.format.EnvelopeFormat;
import dev.payonce.kafka.InternalNames;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.ledger.PaymentStore;
import dev.payonce.outbox.Decoding;
import dev.payonce.outbox.InputSettings;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.payment.BankTerms;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.PaymentMachine;
import dev.payonce.registry.RegistrySettings;
import dev.payonce.registry.SchemaRegistry;
import dev.payonce.runtime.CommitPacer;
import dev.payonce.runtime.RocksDbTuning;
import dev.payonce.runtime.StreamsProperties;
import dev.payonce.saga.OutcomeEncoder;
import dev.payonce.saga.SagaSettings;
import dev.payonce.topology.commands.CommandChannel;
import dev.payonce.topology.intake.KafkaRereader;
import dev.payonce.topology.intake.Rereader;
import dev.payonce.topology.ledger.StreamsPaymentStore;
import dev.payonce.topology.stage.ChargeFrom;
import dev.payonce.topology.stage.Meters;
import io.dropwizard.util.DataSize;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.test.TestRecord;

/** The real topology on a test driver, with a scripted bank and a clock that the test moves. */
public final class TopologyRig implements AutoCloseable {
    public static final Instant START = Instant.parse("2027-01-01T00:00:00Z");
    public static final BankTerms TERMS =
            new BankTerms(2_000, Duration.ofDays(1).toMillis());
    public static final int MAX_DEAD_LETTER_BYTES = 1 << 20;
    public static final KafkaSettings KAFKA = reading("outbox.event.Order");

    /** What a test may set before it starts the rig. */
    public static final class Setup {
        public InputSettings input = Decoding.DOLLARS;
        public RegistrySettings registry = RegistrySettings.of("http://localhost:1");
        public ChargeFrom chargeFrom = ChargeFrom.BEGINNING;
        public String ordersTopics = KAFKA.ordersTopic();
        public boolean needsPayer;
        public int maxInFlight = 100;
        public CommandChannel commands = CommandChannel.OFF;
        Rereader rereader = new KafkaRereader(KAFKA);
    }

    public final ScriptedBank bank = new ScriptedBank();
    public final PrometheusRegistry metrics = new PrometheusRegistry();
    public final Meters meters = new Meters(metrics);
    public final Topology topology;
    public final TopologyTestDriver driver;

    private final SchemaRegistry registry;
    private Instant now = START;

    public TopologyRig(Path stateDir, Setup setup) {
        InstantSource clock = () -> now;
        registry = new SchemaRegistry(setup.registry);
        PaymentTopology.Parts parts = new PaymentTopology.Parts(
                new OutboxDecoder(setup.input, registry, setup.needsPayer),
                setup.chargeFrom,
                new PaymentMachine(new PaymentIds("shop"), TERMS),
                new Dispatcher(
                        bank,
                        new Dispatcher.Budget(setup.maxInFlight, 0, 1, TERMS.timeout()),
                        clock,
                        (call, answer, millis) -> {}),
                OutcomeEncoder.create(SagaSettings.of("json"), registry, KAFKA.sagaTopic()),
                meters,
                clock,
                setup.commands);
        CommitPacer pacer = new CommitPacer(parts.dispatcher());
        topology = new PaymentTopology(reading(setup.ordersTopics), parts, pacer::ofThisThread, MAX_DEAD_LETTER_BYTES)
                .build(Instant.EPOCH, () -> setup.rereader);
        Properties properties = new Properties();
        properties.putAll(StreamsProperties.of(KAFKA, 1, stateDir, "localhost:1"));
        properties.put(
                RocksDbTuning.MEMORY,
                RocksDbTuning.Memory.of(KAFKA.stateMemory().toBytes()));
        driver = new TopologyTestDriver(topology, properties, START);
    }

    private static KafkaSettings reading(String ordersTopics) {
        return new KafkaSettings(
                "localhost:1",
                "payonce",
                ordersTopics,
                "saga.payment",
                "payonce.dead-letters",
                1,
                1,
                1,
                null,
                DataSize.mebibytes(64),
                Map.of());
    }

    public void created(String eventId, String orderId, int total) {
        routed(eventId, "OrderCreated", orderId, "{\"total\":" + total + "}", now);
    }

    public void cancelled(String eventId, String orderId) {
        routed(eventId, "OrderCancelled", orderId, "{}", now);
    }

    public void routed(String eventId, String type, String orderId, String payload, Instant at) {
        Headers headers = new RecordHeaders().add("id", eventId.getBytes(UTF_8)).add("eventType", type.getBytes(UTF_8));
        pipe(KAFKA.ordersTopic(), new TestRecord<>(orderId.getBytes(UTF_8), payload.getBytes(UTF_8), headers, at));
    }

    public void toLedger(LedgerInput input) {
        pipe(
                KAFKA.ledgerTopic(),
                new TestRecord<>(input.orderId().getBytes(UTF_8), EnvelopeFormat.write(Envelope.of(input)), now));
    }

    public void pipe(String topic, TestRecord<byte[], byte[]> record) {
        driver.createInputTopic(topic, new ByteArraySerializer(), new ByteArraySerializer())
                .pipeInput(record);
    }

    public void advance(Duration time) {
        now = now.plus(time);
        driver.advanceWallClockTime(time);
    }

    /** Lets a healthy bank answer until nothing more is asked of it. */
    public void settle() {
        for (int quietTicks = 0; quietTicks < 3; quietTicks = bank.openCalls() == 0 ? quietTicks + 1 : 0) {
            bank.answerAll(ScriptedBank::approving);
            advance(Duration.ofMillis(50));
        }
    }

    /** What has been written to the topic since it was last read. */
    public List<TestRecord<byte[], byte[]>> read(String topic) {
        return driver.createOutputTopic(topic, new ByteArrayDeserializer(), new ByteArrayDeserializer())
                .readRecordsToList();
    }

    /** Each new outcome as its type and order id. */
    public List<String> outcomes() {
        return read(KAFKA.sagaTopic()).stream()
                .map(record -> header(record, "eventType") + " " + new String(record.key(), UTF_8))
                .toList();
    }

    public List<String> deadLetterReasons() {
        return read(KAFKA.deadLetterTopic()).stream()
                .map(record -> header(record, DeadLetterBuilder.REASON))
                .toList();
    }

    public PaymentStore store() {
        return new StreamsPaymentStore(
                driver.getKeyValueStore(InternalNames.PAYMENTS), driver.getKeyValueStore(InternalNames.DUE_PAYMENTS));
    }

    public List<String> openOrders() {
        List<String> open = new ArrayList<>();
        store().scanDue(0, due -> open.add(due.orderId()));
        return open;
    }

    public static String header(TestRecord<byte[], byte[]> record, String name) {
        return new String(record.headers().lastHeader(name).value(), UTF_8);
    }

    @Override
    public void close() {
        driver.close();
        registry.close();
    }
}
