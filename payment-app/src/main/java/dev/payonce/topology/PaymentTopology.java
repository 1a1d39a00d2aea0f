package dev.payonce.topology;

import static dev.payonce.kafka.InternalNames.BY_EVENT_ID;
import static dev.payonce.kafka.InternalNames.BY_ORDER_ID;
import static dev.payonce.kafka.InternalNames.DUE_PAYMENTS;
import static dev.payonce.kafka.InternalNames.PARKED_RECORDS;
import static dev.payonce.kafka.InternalNames.PAYMENTS;
import static dev.payonce.kafka.InternalNames.PROCESSED_EVENTS;
import static dev.payonce.kafka.InternalNames.REFERENCES;
import static dev.payonce.topology.stage.Outgoing.Destination.DEAD_LETTERS;
import static dev.payonce.topology.stage.Outgoing.Destination.DEDUPLICATION;
import static dev.payonce.topology.stage.Outgoing.Destination.LEDGER;
import static dev.payonce.topology.stage.Outgoing.Destination.REPLIES;
import static dev.payonce.topology.stage.Outgoing.Destination.SAGA;
import static org.apache.kafka.common.serialization.Serdes.ByteArray;

import dev.payonce.bank.Dispatcher;
import dev.payonce.deadletters.DeadLetterBuilder;
import dev.payonce.eventuate.CommandDecoder;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.outbox.Decoded;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.payment.PaymentMachine;
import dev.payonce.saga.OutcomeEncoder;
import dev.payonce.topology.commands.CommandChannel;
import dev.payonce.topology.commands.CommandOutput;
import dev.payonce.topology.commands.CommandProcessor;
import dev.payonce.topology.dedup.Deduplication;
import dev.payonce.topology.dedup.DeduplicationProcessor;
import dev.payonce.topology.intake.CutOverGate;
import dev.payonce.topology.intake.Intake;
import dev.payonce.topology.intake.IntakeProcessor;
import dev.payonce.topology.intake.KafkaRereader;
import dev.payonce.topology.intake.RereadProcessor;
import dev.payonce.topology.intake.Rereader;
import dev.payonce.topology.intake.TakeOver;
import dev.payonce.topology.ledger.BeforeCommit;
import dev.payonce.topology.ledger.LedgerProcessor;
import dev.payonce.topology.stage.ChargeFrom;
import dev.payonce.topology.stage.InternalRecords;
import dev.payonce.topology.stage.Meters;
import dev.payonce.topology.stage.Outgoing;
import dev.payonce.topology.stage.Pacing;
import dev.payonce.topology.stage.PartitionLeases;
import dev.payonce.topology.stage.StageContext;
import dev.payonce.topology.stage.StageSinks;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/** The flow: decode, deduplicate by event id, and keep the ledger by order id. Its names are part of what is stored. */
public final class PaymentTopology {

    /** What the stages are made of. */
    public record Parts(
            OutboxDecoder decoder,
            ChargeFrom chargeFrom,
            PaymentMachine machine,
            Dispatcher dispatcher,
            OutcomeEncoder outcomes,
            Meters meters,
            InstantSource clock,
            CommandChannel commands) {
        public Parts {
            chargeFrom = chargeFrom.withTerms(machine.terms());
            machine = chargeFrom.incompleteLedger() ? machine.onIncompleteLedger() : machine;
        }

        public Parts withIncompleteLedger() {
            return new Parts(
                    decoder, chargeFrom.withIncompleteLedger(), machine, dispatcher, outcomes, meters, clock, commands);
        }
    }

    private final PartitionLeases ledgers = new PartitionLeases();
    private final PartitionLeases parking = new PartitionLeases();

    private final KafkaSettings kafka;
    private final List<String> ordersTopics;
    private final Parts parts;
    private final StageContext shared;
    private final CommandOutput commands;

    public PaymentTopology(KafkaSettings kafka, Parts parts, Supplier<Pacing> pacing, int maxDeadLetterBytes) {
        this.kafka = kafka;
        this.ordersTopics = kafka.ordersTopics();
        this.parts = parts;
        this.commands = new CommandOutput(parts.commands(), kafka, maxDeadLetterBytes);
        this.shared = new StageContext(
                parts.clock(),
                pacing,
                parts.meters(),
                parts.outcomes(),
                new DeadLetterBuilder(ordersTopics.get(0), maxDeadLetterBytes),
                new InternalRecords(kafka));
    }

    public PartitionLeases ledgers() {
        return ledgers;
    }

    public PartitionLeases parking() {
        return parking;
    }

    /** For one stream thread's consumer. */
    public CutOverGate newGate() {
        return new CutOverGate(
                record ->
                        isOldAndAwaitsSchema(record) || shared.internalRecords().mustWait(record),
                parts.clock());
    }

    /** The cause and its cure, if a gate stops at this record. */
    public Optional<String> whyHeld(ConsumerRecord<byte[], byte[]> record) {
        if (isOldAndAwaitsSchema(record)) {
            return Optional.of(
                    record.topic() + " partition " + record.partition() + " is held at offset " + record.offset()
                            + " by an Avro record from before CHARGE_FROM, which may be an order and waits for its schema. Point"
                            + " SCHEMA_REGISTRY_URL at the registry that has it. If there is none, see InputHeld in the runbook.");
        }
        return shared.internalRecords().isLater(record)
                ? Optional.of(InternalRecords.explainLater(record.topic(), record.partition(), record.offset()))
                : Optional.empty();
    }

    public Topology build(Instant firstStart) {
        return build(firstStart, () -> new KafkaRereader(kafka));
    }

    Topology build(Instant firstStart, Supplier<Rereader> rereaders) {
        StreamsBuilder builder = new StreamsBuilder();
        builder.addStateStore(store(PROCESSED_EVENTS)
                .withLoggingEnabled(Map.of(
                        TopicConfig.CLEANUP_POLICY_CONFIG,
                        "compact,delete",
                        TopicConfig.RETENTION_MS_CONFIG,
                        Long.toString(Deduplication.MEMORY.toMillis()))));
        builder.addStateStore(store(PARKED_RECORDS));
        builder.addStateStore(store(PAYMENTS));
        builder.addStateStore(store(DUE_PAYMENTS));
        builder.addStateStore(new BeforeCommit.Builder(BeforeCommit::new));

        Intake intake = new Intake(
                shared, parts.decoder(), parts.chargeFrom(), TakeOver.of(parts.chargeFrom(), firstStart), ordersTopics);
        StageSinks decoded = stage("decode", orders(builder), () -> new IntakeProcessor(intake));
        decoded.to(LEDGER, kafka.ledgerTopic());
        decoded.to(DEAD_LETTERS, kafka.deadLetterTopic());

        StageSinks reread = stage(
                "reread",
                decoded.through(Outgoing.Destination.REFERENCES, REFERENCES, 1),
                () -> parking.of(new RereadProcessor(intake, rereaders.get(), kafka.deadLetterTopic())),
                PARKED_RECORDS);
        reread.to(DEDUPLICATION, kafka.repartitionTopic(BY_EVENT_ID));
        reread.to(LEDGER, kafka.ledgerTopic());
        reread.to(DEAD_LETTERS, kafka.deadLetterTopic());

        StageSinks fresh = stage(
                "deduplicate",
                decoded.through(DEDUPLICATION, BY_EVENT_ID, kafka.partitions()),
                () -> new DeduplicationProcessor(shared),
                PROCESSED_EVENTS);
        fresh.to(DEAD_LETTERS, kafka.deadLetterTopic());

        StageSinks decided = stage(
                "ledger",
                fresh.through(LEDGER, BY_ORDER_ID, kafka.partitions()),
                () -> ledgers.of(new LedgerProcessor(shared, parts.machine(), parts.dispatcher(), commands)),
                PAYMENTS,
                DUE_PAYMENTS,
                BeforeCommit.NAME);
        decided.to(SAGA, kafka.sagaTopic());
        decided.to(LEDGER, kafka.ledgerTopic());
        decided.to(DEAD_LETTERS, kafka.deadLetterTopic());
        if (parts.commands().topic() != null) {
            decided.toNamedTopics(REPLIES);
            addCommands(builder, parts.commands().topic());
        }
        return builder.build();
    }

    /** Comes last, so that every other task has the same number with the channel on and off. */
    private void addCommands(StreamsBuilder builder, String topic) {
        CommandDecoder decoder = new CommandDecoder(parts.commands().settings(), parts.decoder());
        StageSinks decoded = stage(
                "decode-commands",
                builder.stream(topic, source("commands")),
                () -> new CommandProcessor(shared, decoder, parts.chargeFrom(), commands));
        decoded.to(DEDUPLICATION, kafka.repartitionTopic(BY_EVENT_ID));
        decoded.to(LEDGER, kafka.ledgerTopic());
        decoded.to(DEAD_LETTERS, kafka.deadLetterTopic());
    }

    private boolean isOldAndAwaitsSchema(ConsumerRecord<byte[], byte[]> record) {
        return parts.chargeFrom().excludes(record.timestamp())
                && ordersTopics.contains(record.topic())
                && parts.decoder().decode(record.key(), record.value(), record.headers(), true)
                        instanceof Decoded.AwaitingSchema;
    }

    /**
     * One source for all orders topics, so that their number renumbers no task. Streams stops if a topic that it is given
     * by name is missing, so several are given as a pattern.
     */
    private KStream<byte[], byte[]> orders(StreamsBuilder builder) {
        return ordersTopics.size() == 1
                ? builder.stream(ordersTopics, source("orders"))
                : builder.stream(
                        Pattern.compile(
                                ordersTopics.stream().map(Pattern::quote).collect(Collectors.joining("|"))),
                        source("orders"));
    }

    /** A record with no time is dated 0: older than any CHARGE_FROM instant, and than any key. */
    private static Consumed<byte[], byte[]> source(String name) {
        return Consumed.with(ByteArray(), ByteArray())
                .withName(name)
                .withTimestampExtractor((record, partitionTime) -> Math.max(record.timestamp(), 0));
    }

    private static StoreBuilder<KeyValueStore<Bytes, byte[]>> store(String name) {
        return Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore(name), Serdes.Bytes(), ByteArray());
    }

    private static StageSinks stage(
            String name,
            KStream<byte[], byte[]> input,
            ProcessorSupplier<byte[], byte[], byte[], Outgoing> processor,
            String... stores) {
        return new StageSinks(name, input.process(processor, Named.as(name), stores));
    }
}
