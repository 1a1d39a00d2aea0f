package dev.payonce.runtime;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import dev.payonce.kafka.ConsumerGroup;
import dev.payonce.kafka.ConsumerGroup.Position;
import dev.payonce.kafka.InternalNames;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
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
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;

/** Asks Kafka whether it is there, how far behind the application is, and what stands still. Streams stays RUNNING without a broker. */
final class ClusterWatch implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(4);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(12);

    private final KafkaSettings kafka;
    private final InstantSource clock;
    private final ConsumerGroup group;
    private final Map<String, String> stageOfTopic = new HashMap<>();
    private final TopicReader reader;
    private final Stalls stalls;
    private volatile Stalls.Findings findings = Stalls.Findings.NONE;
    private volatile Instant lastLook;
    private volatile Instant lastContact;
    private volatile String lastFailure = "no answer";
    private volatile Map<String, Long> lag = Map.of();
    private volatile List<String> missingTopics = List.of();

    ClusterWatch(
            KafkaSettings kafka,
            List<String> inputs,
            Function<ConsumerRecord<byte[], byte[]>, Optional<String>> whyHeld,
            InstantSource clock) {
        this.kafka = kafka;
        this.clock = clock;
        this.group = new ConsumerGroup(kafka, PATIENCE);
        this.reader = new TopicReader(kafka);
        this.stalls = new Stalls(reader::first, this::stageOf, whyHeld);
        this.lastContact = clock.instant();
        this.lastLook = lastContact;
        inputs.forEach(topic -> stageOfTopic.put(topic, "decode"));
        stageOfTopic.put(kafka.referencesTopic(), "reread");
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

    List<String> held() {
        return findings.held();
    }

    /** One partition without a leader hides all of them, so that counts too. */
    List<String> unread() {
        return Duration.between(lastLook, lastContact).compareTo(Stalls.PATIENCE) < 0
                ? findings.unread()
                : List.of("perhaps any, since Kafka does not give their offsets (" + lastFailure + ")");
    }

    long firstUnread(Position at) {
        return stalls.firstUnread(at);
    }

    /** Blocks for a few seconds at most. */
    synchronized void probe() {
        try {
            Map<TopicPartition, OffsetAndMetadata> committed = group.committed();
            if (outage().isPresent()) {
                stalls.forget();
                lastLook = clock.instant();
            }
            lastContact = clock.instant();
            List<Position> positions = group.positions(stageOfTopic.keySet(), committed);
            findings = stalls.look(positions, clock.instant());
            lastLook = clock.instant();
            lag = lagAt(positions);
            missingTopics = kafka.ordersTopics().stream()
                    .filter(topic -> positions.stream()
                            .noneMatch(at -> at.partition().topic().equals(topic)))
                    .toList();
        } catch (ExecutionException | KafkaException e) {
            lastFailure = Throwables.getRootCause(e).toString();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    /** This host's address on the way to a broker. Where the brokers are on loopback, so is every instance. */
    static String localHost(KafkaSettings kafka) throws ExecutionException, InterruptedException, IOException {
        Node broker;
        try (ConsumerGroup cluster = new ConsumerGroup(kafka, PATIENCE)) {
            broker = cluster.anyBroker();
        }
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
        synchronized (this) {
            reader.close();
        }
    }

    private String stageOf(String topic) {
        return requireNonNull(stageOfTopic.get(topic));
    }

    private Map<String, Long> lagAt(List<Position> positions) {
        Map<String, Long> behind = new TreeMap<>();
        stageOfTopic.values().forEach(stage -> behind.put(stage, 0L));
        for (Position position : positions) {
            long offsets = Math.max(0, position.end() - stalls.firstUnread(position));
            behind.merge(stageOf(position.partition().topic()), offsets, Long::sum);
        }
        return behind;
    }
}
