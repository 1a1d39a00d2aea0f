package dev.payonce.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.hash.Hashing;
import com.google.common.net.HostAndPort;
import dev.payonce.bank.Bank;
import dev.payonce.format.Gap;
import dev.payonce.kafka.ConsumerGroup.Position;
import dev.payonce.kafka.FirstStart;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.SetupException;
import dev.payonce.kafka.Topics;
import dev.payonce.kafka.gaps.GapWatch;
import dev.payonce.kafka.setup.Applicant;
import dev.payonce.kafka.setup.BankUnanswered;
import dev.payonce.kafka.setup.ClusterSetup;
import dev.payonce.kafka.setup.Pins;
import dev.payonce.topology.PaymentTopology;
import dev.payonce.topology.ledger.BeforeCommit;
import dev.payonce.topology.ledger.CommitHookProbe;
import dev.payonce.topology.stage.NoOwnerException;
import io.dropwizard.lifecycle.Managed;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the topology once Kafka and the registry are ready for it, and stops it so that others can take over at once. */
public final class PaymentStreams implements Managed {
    private static final Logger LOG = LoggerFactory.getLogger(PaymentStreams.class);
    private static final String BANK = "the bank to show that it is this ledger's (BANK_URL, BANK_TOKEN)";
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Duration SHUTDOWN = Duration.ofSeconds(20);

    /** Who and where this instance is. Without a {@code host}, it is where its route to Kafka starts. */
    public record Instance(
            SettingsToPin settings,
            Bank bank,
            InputDigest input,
            Path stateDir,
            @Nullable String host,
            int port) {}

    private record Started(
            KafkaStreams streams,
            LedgerView ledger,
            ClusterWatch cluster,
            GapWatch gaps,
            SetupWatch setup,
            HostAndPort self,
            String clusterKey) {}

    private final KafkaSettings kafka;
    private final PaymentTopology.Parts parts;
    private final Instance instance;
    private final Consumer<String> onFatal;
    private final Consumer<String> halt;
    private final StreamsWatch watch;
    private final Thread starter = new Thread(this::startWhenReady, "payonce-start");

    private volatile String waitingFor = "Connecting to Kafka";
    private volatile @Nullable Started started;
    private boolean stopped;

    /** Tells {@code onFatal} why, should the instance turn out unable to start, and {@code halt} if it must not go on. */
    public PaymentStreams(
            KafkaSettings kafka,
            PaymentTopology.Parts parts,
            Instance instance,
            Consumer<String> onFatal,
            Consumer<String> halt) {
        this.kafka = kafka;
        this.parts = parts;
        this.instance = instance;
        this.onFatal = onFatal;
        this.halt = halt;
        this.watch = new StreamsWatch(parts.clock());
    }

    public InstanceStatus status() {
        Started now = started;
        return now == null
                ? watch.status(waitingFor, Duration.ZERO, 0)
                : watch.status(
                        null,
                        StreamsWatch.sincePoll(now.streams()),
                        now.ledger().partitions().size());
    }

    /** Throws {@link NoOwnerException} until start-up has got that far. */
    public LedgerView ledger() {
        return started().orElseThrow(() -> new NoOwnerException(waitingFor)).ledger();
    }

    public HostAndPort self() {
        return started().map(Started::self).orElseGet(() -> HostAndPort.fromParts("localhost", instance.port()));
    }

    /** The same on every instance of this application, and known only to clients of its Kafka cluster. */
    public Optional<String> clusterKey() {
        return started().map(Started::clusterKey);
    }

    /** Blocks for a few seconds at most. {@link #kafkaOutage} and {@link #lag} tell what it found. */
    public void probeKafka() {
        started().ifPresent(now -> now.cluster().probe());
    }

    public Optional<String> kafkaOutage() {
        return started().flatMap(now -> now.cluster().outage());
    }

    public Map<String, Long> lag() {
        return started().map(now -> now.cluster().lag()).orElse(Map.of());
    }

    /** Names the orders topics that do not exist, while others are being read. */
    public Optional<String> missingTopics() {
        return started()
                .map(now -> now.cluster().missingTopics())
                .filter(topics -> !topics.isEmpty())
                .map(Topics::missing);
    }

    /** Says of each partition that is held what holds it, and the cure. */
    public List<String> heldPartitions() {
        return started().map(now -> now.cluster().held()).orElse(List.of());
    }

    public List<String> unreadPartitions() {
        return started().map(now -> now.cluster().unread()).orElse(List.of());
    }

    /** It blocks. {@link #gaps} tells what it found. */
    public void reviewGaps() {
        if (kafkaOutage().isEmpty()) {
            started().ifPresent(now -> now.gaps().review(Map.of(), now.cluster()::firstUnread));
        }
    }

    public List<Gap> gaps() {
        return started().map(now -> now.gaps().open()).orElse(List.of());
    }

    /** Halts the instance if its ledger has been replaced, or a pinned setting changed. It blocks. */
    public void verifyBinding() {
        started().ifPresent(now -> now.setup().verify());
    }

    /** It blocks. {@link #unsafeTopics} tells what it found. */
    public void auditTopics() {
        started().ifPresent(now -> now.setup().audit());
    }

    public Optional<String> unsafeTopics() {
        return started().flatMap(now -> now.setup().findings());
    }

    /** Why the ledger may be incomplete, until an operator has ended that. */
    public Optional<String> ledgerDoubt() {
        return started().flatMap(now -> now.setup().doubt());
    }

    @Override
    public void start() {
        starter.setDaemon(true);
        starter.start();
    }

    @Override
    public synchronized void stop() {
        stopped = true;
        starter.interrupt();
        started().ifPresent(now -> {
            now.streams()
                    .close(CloseOptions.timeout(SHUTDOWN)
                            .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
            now.cluster().close();
            now.gaps().close();
            now.setup().close();
        });
    }

    private Optional<Started> started() {
        return Optional.ofNullable(started);
    }

    private void startWhenReady() {
        try {
            CommitHookProbe.verify(BeforeCommit::new);
            Pins pins =
                    persist(BANK, () -> instance.settings().pins(parts.clock().instant()));
            Applicant applicant = new Applicant(
                    instance.settings().bank().namespace(),
                    pins,
                    instance.bank(),
                    instance.stateDir(),
                    parts.commands().topic());
            String brokers = "Kafka at " + kafka.bootstrapServers();
            ClusterSetup cluster = persist(brokers, () -> ClusterSetup.of(kafka, applicant, parts.clock()));
            persist(brokers, () -> {
                cluster.requireAnOrdersTopic();
                return true;
            });
            persist("the schema registry (SCHEMA_REGISTRY_URL; SAGA_FORMAT=json needs none)", () -> {
                parts.outcomes().prepare();
                return true;
            });
            String host = instance.host() != null
                    ? instance.host()
                    : persist("a route to Kafka (or set ADVERTISED_HOST)", () -> ClusterWatch.localHost(kafka));
            Instant firstStart = persist("the identity topic", () -> FirstStart.of(kafka));
            GapWatch gaps = new GapWatch(kafka, cluster.inputs(), cluster.replicationFactor(), parts.clock());
            // Before the first commit, which would hide that a tool has moved the offsets over a gap.
            persist("the topic " + kafka.bookmarkTopic(), () -> gaps.review(Map.of(), Position::nextLeft));
            launch(cluster, firstStart, gaps, HostAndPort.fromParts(host, instance.port()));
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            onFatal.accept(causeOf(e));
        }
    }

    private <T> T persist(String what, Callable<T> step) throws InterruptedException {
        while (true) {
            try {
                return step.call();
            } catch (InterruptedException e) {
                throw e;
            } catch (InterruptException e) {
                throw new InterruptedException();
            } catch (Exception e) {
                if (isFatal(Throwables.getRootCause(e))) {
                    throw new SetupException(causeOf(e));
                }
                String why = "Waiting for " + (e instanceof BankUnanswered ? BANK : what) + ": " + causeOf(e);
                if (!why.equals(waitingFor)) {
                    LOG.warn(why);
                    waitingFor = why;
                }
                Thread.sleep(RETRY.toMillis());
            }
        }
    }

    private static boolean isFatal(Throwable cause) {
        return cause instanceof SetupException || cause instanceof ConfigException;
    }

    private synchronized void launch(ClusterSetup cluster, Instant firstStart, GapWatch gaps, HostAndPort self) {
        if (stopped) {
            return;
        }
        Path stateDir = instance.stateDir().resolve(cluster.ledgerFolder());
        Map<String, Object> properties =
                StreamsProperties.of(kafka, cluster.replicationFactor(), stateDir, self.toString());
        properties.put(
                RocksDbTuning.MEMORY,
                RocksDbTuning.Memory.of(kafka.stateMemory().toBytes()));
        CommitPacer pacer = new CommitPacer(parts.dispatcher());
        PaymentTopology topology = new PaymentTopology(
                kafka,
                cluster.isLedgerIncomplete() ? parts.withIncompleteLedger() : parts,
                pacer::ofThisThread,
                cluster.maxDeadLetterBytes());
        SetupWatch setup = new SetupWatch(cluster, halt);
        cluster.doubt().ifPresent(LOG::warn);
        OffsetResets resets = new OffsetResets(cluster.inputs(), stranded -> gaps.review(stranded, Position::nextLeft));
        KafkaStreams created = new KafkaStreams(
                topology.build(firstStart),
                new StreamsConfig(properties),
                new PacedClients(pacer, topology::newGate, resets, instance.input(), setup::verifyOrWait));
        watch.listenTo(created);
        LOG.info("Other instances reach this one at {}", self);
        created.start();
        String clusterKey = Hashing.sha256()
                .hashString("peer:" + cluster.ledgerFolder(), UTF_8)
                .toString();
        started = new Started(
                created,
                new LedgerView(created, topology),
                new ClusterWatch(kafka, cluster.inputs(), topology::whyHeld, parts.clock()),
                gaps,
                setup,
                self,
                clusterKey);
    }

    private static String causeOf(Exception failure) {
        Throwable root = Throwables.getRootCause(failure);
        return root.getMessage() == null ? root.toString() : root.getMessage();
    }
}
