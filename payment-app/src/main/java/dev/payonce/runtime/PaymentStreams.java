package dev.payonce.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.hash.Hashing;
import com.google.common.net.HostAndPort;
import dev.payonce.format.Gap;
import dev.payonce.kafka.ClusterSetup;
import dev.payonce.kafka.ConsumerGroup.Position;
import dev.payonce.kafka.FirstStart;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.SetupException;
import dev.payonce.kafka.Topics;
import dev.payonce.kafka.gaps.GapWatch;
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
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the topology once Kafka and the registry are ready for it, and stops it so that others can take over at once. */
public final class PaymentStreams implements Managed {
    private static final Logger LOG = LoggerFactory.getLogger(PaymentStreams.class);
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Duration SHUTDOWN = Duration.ofSeconds(20);

    /** Who and where this instance is. Without a {@code host}, it is where its route to Kafka starts. */
    public record Instance(
            String namespace,
            InputDigest input,
            Path stateDir,
            @Nullable String host,
            int port) {}

    private record Started(
            KafkaStreams streams,
            LedgerView ledger,
            ClusterWatch cluster,
            GapWatch gaps,
            HostAndPort self,
            String clusterKey) {}

    private final KafkaSettings kafka;
    private final PaymentTopology.Parts parts;
    private final Instance instance;
    private final Consumer<String> onFatal;
    private final StreamsWatch watch;
    private final Thread starter = new Thread(this::startWhenReady, "payonce-start");

    private volatile String waitingFor = "Connecting to Kafka";
    private volatile @Nullable Started started;
    private boolean stopped;

    /** Tells {@code onFatal} why, should the instance turn out unable ever to run. */
    public PaymentStreams(
            KafkaSettings kafka, PaymentTopology.Parts parts, Instance instance, Consumer<String> onFatal) {
        this.kafka = kafka;
        this.parts = parts;
        this.instance = instance;
        this.onFatal = onFatal;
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
        });
    }

    private Optional<Started> started() {
        return Optional.ofNullable(started);
    }

    private void startWhenReady() {
        try {
            CommitHookProbe.verify(BeforeCommit::new);
            ClusterSetup cluster = persist(
                    "Kafka at " + kafka.bootstrapServers(),
                    () -> ClusterSetup.of(
                            kafka, instance.namespace(), parts.commands().topic()));
            persist("the schema registry (SCHEMA_REGISTRY_URL; SAGA_FORMAT=json needs none)", () -> {
                parts.outcomes().prepare();
                return true;
            });
            String host = instance.host() != null
                    ? instance.host()
                    : persist("a route to Kafka (or set ADVERTISED_HOST)", () -> ClusterWatch.localHost(kafka));
            Instant firstStart = persist("the identity topic", () -> FirstStart.of(kafka));
            GapWatch gaps = new GapWatch(kafka, inputs(), cluster.replicationFactor(), parts.clock());
            // Before the first commit, which would hide that a tool has moved the offsets over a gap.
            persist("the topic " + kafka.bookmarkTopic(), () -> gaps.review(Map.of(), Position::nextLeft));
            launch(cluster, firstStart, gaps, HostAndPort.fromParts(host, instance.port()));
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            onFatal.accept(causeOf(e));
        }
    }

    private List<String> inputs() {
        return Stream.concat(
                        kafka.ordersTopics().stream(),
                        Stream.ofNullable(parts.commands().topic()))
                .toList();
    }

    private <T> T persist(String what, Callable<T> step) throws InterruptedException {
        while (true) {
            try {
                return step.call();
            } catch (InterruptedException e) {
                throw e;
            } catch (Exception e) {
                if (isFatal(Throwables.getRootCause(e))) {
                    throw new SetupException(causeOf(e));
                }
                String why = "Waiting for " + what + ": " + causeOf(e);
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
        Path stateDir = instance.stateDir().resolve(cluster.incarnation().toString());
        Map<String, Object> properties =
                StreamsProperties.of(kafka, cluster.replicationFactor(), stateDir, self.toString());
        properties.put(
                RocksDbTuning.MEMORY,
                RocksDbTuning.Memory.of(kafka.stateMemory().toBytes()));
        CommitPacer pacer = new CommitPacer(parts.dispatcher());
        PaymentTopology topology = new PaymentTopology(kafka, parts, pacer::ofThisThread, cluster.maxDeadLetterBytes());
        OffsetResets resets = new OffsetResets(inputs(), stranded -> gaps.review(stranded, Position::nextLeft));
        KafkaStreams created = new KafkaStreams(
                topology.build(firstStart),
                new StreamsConfig(properties),
                new PacedClients(pacer, topology::newGate, resets, instance.input()));
        watch.listenTo(created);
        LOG.info("Other instances reach this one at {}", self);
        created.start();
        String clusterKey = Hashing.sha256()
                .hashString("peer:" + cluster.incarnation(), UTF_8)
                .toString();
        started = new Started(
                created,
                new LedgerView(created, topology),
                new ClusterWatch(kafka, inputs(), topology::whyHeld, parts.clock()),
                gaps,
                self,
                clusterKey);
    }

    private static String causeOf(Exception failure) {
        Throwable root = Throwables.getRootCause(failure);
        return root.getMessage() == null ? root.toString() : root.getMessage();
    }
}
