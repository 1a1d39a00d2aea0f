package dev.payonce.runtime;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import dev.payonce.kafka.ConsumerGroup;
import dev.payonce.kafka.ConsumerGroup.Position;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Asks Kafka whether it is there, and how far behind the application is. Streams stays RUNNING without a broker. */
final class ClusterWatch implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(4);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(12);

    private final KafkaSettings kafka;
    private final InstantSource clock;
    private final ConsumerGroup group;
    private final Map<String, String> stageOfTopic = new HashMap<>();
    private volatile Instant lastContact;
    private volatile String lastFailure = "no answer";
    private volatile Map<String, Long> lag = Map.of();
    private volatile List<String> missingTopics = List.of();

    ClusterWatch(KafkaSettings kafka, InstantSource clock) {
        this.kafka = kafka;
        this.clock = clock;
        this.group = new ConsumerGroup(kafka, PATIENCE);
        this.lastContact = clock.instant();
        kafka.ordersTopics().forEach(topic -> stageOfTopic.put(topic, "decode"));
        stageOfTopic.put(kafka.repartitionTopic(InternalNames.BY_EVENT_ID), "deduplicate");
        stageOfTopic.put(kafka.ledgerTopic(), "ledger");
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

    /** The orders topics that do not exist. */
    List<String> missingTopics() {
        return missingTopics;
    }

    /** Blocks for a few seconds at most. */
    void probe() {
        try {
            Map<TopicPartition, OffsetAndMetadata> committed = group.committed();
            lastContact = clock.instant();
            List<Position> positions = group.positions(stageOfTopic.keySet(), committed);
            lag = lagAt(positions);
            missingTopics = kafka.ordersTopics().stream()
                    .filter(topic -> positions.stream()
                            .noneMatch(at -> at.partition().topic().equals(topic)))
                    .toList();
        } catch (ExecutionException e) {
            lastFailure = Throwables.getRootCause(e).toString();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    /** This host's address on the way to a broker. Where the brokers are on loopback, so is every instance. */
    String localHost() throws ExecutionException, InterruptedException, IOException {
        var broker = group.anyBroker();
        try (DatagramSocket route = new DatagramSocket()) {
            // Connecting a datagram socket picks a route and sends nothing.
            route.connect(new InetSocketAddress(broker.host(), broker.port()));
            InetAddress local = route.getLocalAddress();
            return InetAddresses.toAddrString(local.isAnyLocalAddress() ? InetAddress.getLocalHost() : local);
        }
    }

    @Override
    public void close() {
        group.close();
    }

    private Map<String, Long> lagAt(List<Position> positions) {
        Map<String, Long> behind = new TreeMap<>();
        stageOfTopic.values().forEach(stage -> behind.put(stage, 0L));
        for (Position position : positions) {
            long offsets = position.end() - position.next();
            // One offset behind is the marker of the last transaction, which is no record.
            behind.merge(
                    requireNonNull(stageOfTopic.get(position.partition().topic())),
                    offsets > 1 ? offsets : 0,
                    Long::sum);
        }
        return behind;
    }
}
