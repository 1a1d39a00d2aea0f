package dev.payonce.kafka.setup;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.payonce.format.Binding;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.SetupException;
import dev.payonce.kafka.Topics;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** An instance's right to run: won before Streams starts, and checked for as long as it runs. Calls block. */
public final class ClusterSetup implements AutoCloseable {
    /** How messages spell the start of a command. */
    public static final String PROGRAM = "java -jar payment-app.jar";

    private final OwnTopics topics;
    private final Pins pins;
    private final Binding admitted;
    private final int replicationFactor;
    private final int maxDeadLetterBytes;

    private final Map<String, Integer> mostPartitions = new ConcurrentHashMap<>();

    private volatile Binding current;
    private long identityEnd = -1;

    private ClusterSetup(OwnTopics topics, Pins pins, Binding admitted) {
        KafkaSettings kafka = topics.kafka();
        this.topics = topics;
        this.pins = pins;
        this.admitted = admitted;
        this.current = admitted;
        this.replicationFactor = topics.replicationFactor();
        this.maxDeadLetterBytes = Math.min(
                TopicRole.messageBytesIn(topics.cluster().settingsOf(kafka.deadLetterTopic())),
                kafka.maxRequestBytes());
        requireOutputsUnshrunk();
    }

    /** Throws a {@link SetupException} if the instance must not run. After any other failure it can be tried again. */
    public static ClusterSetup of(KafkaSettings kafka, Applicant applicant, InstantSource clock)
            throws UnknownHostException {
        requireAResolvableBroker(kafka);
        Cluster cluster = new Cluster(kafka);
        try {
            OwnTopics topics = new OwnTopics(cluster, kafka, applicant.commandTopic());
            return new ClusterSetup(topics, applicant.pins(), new Admission(topics, applicant, clock).settle());
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    /** The topics of orders and commands. */
    public List<String> inputs() {
        return topics.inputs();
    }

    public int replicationFactor() {
        return replicationFactor;
    }

    public int maxDeadLetterBytes() {
        return maxDeadLetterBytes;
    }

    /** Differs for each ledger that the application has had, and is known only to clients of its cluster. */
    public String ledgerFolder() {
        return admitted.ledger().folder();
    }

    public boolean isLedgerIncomplete() {
        return admitted.ledger().doubt() != null;
    }

    public void requireAnOrdersTopic() {
        List<String> names = topics.kafka().ordersTopics();
        if (topics.cluster().describe(names).isEmpty()) {
            throw new UnknownTopicOrPartitionException(Topics.missing(names));
        }
    }

    /** Throws a {@link SetupException} if the ledger or the pinned settings are no longer those that it started with. */
    public synchronized void verify() {
        LedgerTopics ledger = new LedgerTopics(topics);
        refuseIfItLasts(ledger, () -> ledger.replacement(admitted.ledger()));
        long end = topics.cluster().sumOfOffsets(List.of(topics.kafka().identityTopic()), OffsetSpec.latest());
        if (end != identityEnd) {
            current = requireNonNullElse(
                    new IdentityTopic(topics.cluster(), topics.kafka()).read().binding(), current);
            identityEnd = end;
        }
        List<Pins.Difference> differences = pins.differencesFrom(current.terms());
        if (!differences.isEmpty()) {
            throw new SetupException(Pins.describe(differences) + " now. Start it with the new settings.");
        } else if (current.terms().suspended()) {
            throw new SetupException("An instance with other settings has started. Give all instances the same.");
        } else if (!current.ledger().folder().equals(ledgerFolder())
                || (current.ledger().doubt() != null && !isLedgerIncomplete())) {
            throw new SetupException("Its ledger has been marked as possibly incomplete. Start it again.");
        }
    }

    /** What is wrong with the topics, each with its cure. Throws a {@link SetupException} if it must stop. */
    public List<String> audit() {
        LedgerTopics ledger = new LedgerTopics(topics);
        refuseIfItLasts(ledger, () -> ledger.erosion(admitted.ledger().trimmed()));
        requireOutputsUnshrunk();
        return new TopicAudit(topics).findings(current.surroundings().outputIds(), maxDeadLetterBytes);
    }

    /** As of the last {@link #verify}. It does not block. */
    public Optional<String> doubt() {
        return Optional.ofNullable(current.ledger().doubt())
                .map(doubt ->
                        ("The ledger may be incomplete since %s, because %s. The bank is asked before each charge, refund or"
                                        + " cancellation. To see when that can end, run: %s recover --end")
                                .formatted(Instant.ofEpochMilli(doubt.since()), doubt.why(), PROGRAM));
    }

    @Override
    public void close() {
        topics.cluster().close();
    }

    /** Kafka's producer waits for ever for a partition that is gone. */
    private void requireOutputsUnshrunk() {
        SecondLook.at(() -> {
            topics.cluster().describe(topics.outputs()).forEach((name, topic) -> {
                int partitions = topic.partitions().size();
                if (mostPartitions.merge(name, partitions, Math::max) > partitions) {
                    throw new SetupException("The topic " + name + " was deleted, and made anew with fewer partitions."
                            + " Start the instance again, and it writes what was waiting.");
                }
            });
            return true;
        });
    }

    private static void refuseIfItLasts(LedgerTopics ledger, Supplier<Optional<String>> loss) {
        SecondLook.at(() -> loss.get().map(how -> {
            throw ledger.lost(how);
        }));
    }

    /** Kafka takes a name that does not resolve for a wrong setting, but a broker's may yet come to. */
    private static void requireAResolvableBroker(KafkaSettings kafka) throws UnknownHostException {
        for (String server : Splitter.on(',').trimResults().omitEmptyStrings().split(kafka.bootstrapServers())) {
            String host = server.replaceAll("^.*://|:\\d*$", "");
            if (!new InetSocketAddress(host, 0).isUnresolved()) {
                return;
            }
        }
        throw new UnknownHostException("no name in KAFKA_BOOTSTRAP_SERVERS resolves");
    }
}
