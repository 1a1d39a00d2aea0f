package dev.payonce.runtime;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import dev.payonce.kafka.InternalNames;
import dev.payonce.kafka.KafkaSettings;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.StreamsConfig;

/** Asks Kafka whether it is there, and how far behind the application is. Streams stays RUNNING without a broker. */
final class ClusterWatch implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 4_000;
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(12);

    private final KafkaSettings kafka;
    private final InstantSource clock;
    private final Admin admin;
    private final Map<String, String> stageOfTopic;
    private volatile Instant lastContact;
    private volatile String lastFailure = "no answer";
    private volatile Map<String, Long> lag = Map.of();

    ClusterWatch(KafkaSettings kafka, InstantSource clock) {
        Map<String, Object> properties = kafka.clientProperties(StreamsConfig.ADMIN_CLIENT_PREFIX);
        properties.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
        properties.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
        this.kafka = kafka;
        this.clock = clock;
        this.admin = Admin.create(properties);
        this.lastContact = clock.instant();
        this.stageOfTopic = Map.of(
                kafka.ordersTopic(), "decode",
                kafka.repartitionTopic(InternalNames.BY_EVENT_ID), "deduplicate",
                kafka.ledgerTopic(), "ledger");
    }

    /** Why Kafka counts as gone, if it does. */
    Optional<String> outage() {
        Duration silence = Duration.between(lastContact, clock.instant());
        return silence.compareTo(LONGEST_SILENCE) < 0
                ? Optional.empty()
                : Optional.of("Kafka at %s has not answered for %d s: %s"
                        .formatted(kafka.bootstrapServers(), silence.toSeconds(), lastFailure));
    }

    /** Offsets that each stage has yet to commit, over all instances. */
    Map<String, Long> lag() {
        return lag;
    }

    /** Blocks for a few seconds at most. */
    void probe() {
        try {
            Map<TopicPartition, OffsetAndMetadata> committed =
                    new HashMap<>(admin.listConsumerGroupOffsets(kafka.applicationId())
                            .partitionsToOffsetAndMetadata()
                            .get());
            lastContact = clock.instant();
            committed
                    .entrySet()
                    .removeIf(entry -> entry.getValue() == null
                            || !stageOfTopic.containsKey(entry.getKey().topic()));
            lag = lagBehind(committed);
        } catch (ExecutionException e) {
            lastFailure = Throwables.getRootCause(e).toString();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    /** This host's address on the way to a broker. Where the brokers are on loopback, so is every instance. */
    String localHost() throws ExecutionException, InterruptedException, IOException {
        var broker = admin.describeCluster().nodes().get().iterator().next();
        try (DatagramSocket route = new DatagramSocket()) {
            // Connecting a datagram socket picks a route and sends nothing.
            route.connect(new InetSocketAddress(broker.host(), broker.port()));
            InetAddress local = route.getLocalAddress();
            return InetAddresses.toAddrString(local.isAnyLocalAddress() ? InetAddress.getLocalHost() : local);
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private Map<String, Long> lagBehind(Map<TopicPartition, OffsetAndMetadata> committed)
            throws ExecutionException, InterruptedException {
        Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
        committed.keySet().forEach(partition -> latest.put(partition, OffsetSpec.latest()));
        Map<String, Long> behind = new TreeMap<>();
        stageOfTopic.values().forEach(stage -> behind.put(stage, 0L));
        admin.listOffsets(latest, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                .all()
                .get()
                .forEach((partition, end) -> {
                    long offsets = end.offset()
                            - requireNonNull(committed.get(partition)).offset();
                    // One offset behind is the marker of the last transaction, which is no record.
                    behind.merge(
                            requireNonNull(stageOfTopic.get(partition.topic())), offsets > 1 ? offsets : 0, Long::sum);
                });
        return behind;
    }
}
