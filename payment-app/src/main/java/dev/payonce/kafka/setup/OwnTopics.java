package dev.payonce.kafka.setup;

import static dev.payonce.kafka.InternalNames.BY_EVENT_ID;
import static dev.payonce.kafka.InternalNames.DUE_PAYMENTS;
import static dev.payonce.kafka.InternalNames.PARKED_RECORDS;
import static dev.payonce.kafka.InternalNames.PAYMENTS;
import static dev.payonce.kafka.InternalNames.PROCESSED_EVENTS;
import static java.util.Objects.requireNonNull;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;

import dev.payonce.kafka.KafkaSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;

/** The topics that the service writes to. It creates them all itself, so that it knows them before Streams starts. */
record OwnTopics(
        Cluster cluster, KafkaSettings kafka, @Nullable String commandTopic) {
    static final int PRODUCTION_REPLICAS = 3;

    /** As Streams would have it: a segment can be deleted only once it is closed. */
    private static final int HOP_SEGMENT_BYTES = 50 << 20;

    record Topic(String name, int partitions, TopicRole role) {}

    List<Topic> all() {
        int shared = kafka.partitions();
        List<Topic> all = new ArrayList<>(List.of(
                new Topic(payments(), shared, TopicRole.STORE),
                new Topic(kafka.changelogTopic(DUE_PAYMENTS), shared, TopicRole.STORE),
                new Topic(kafka.changelogTopic(PARKED_RECORDS), 1, TopicRole.STORE),
                new Topic(kafka.changelogTopic(PROCESSED_EVENTS), shared, TopicRole.MEMORY),
                new Topic(kafka.referencesTopic(), 1, TopicRole.HOP),
                new Topic(kafka.repartitionTopic(BY_EVENT_ID), shared, TopicRole.HOP),
                new Topic(kafka.ledgerTopic(), shared, TopicRole.HOP),
                new Topic(kafka.identityTopic(), 1, TopicRole.ARCHIVE),
                new Topic(kafka.bookmarkTopic(), 1, TopicRole.NOTES),
                new Topic(kafka.deadLetterTopic(), 1, TopicRole.ARCHIVE),
                new Topic(kafka.sagaTopic(), shared, TopicRole.CHANNEL)));
        if (commandTopic != null) {
            all.add(new Topic(commandTopic, shared, TopicRole.CHANNEL));
        }
        return all;
    }

    String payments() {
        return kafka.changelogTopic(PAYMENTS);
    }

    List<String> internal() {
        return named(topic -> topic.role().isInternal());
    }

    /** Those whose ids the binding holds. */
    List<String> ofTheLedger() {
        return named(topic -> topic.role().isInternal() || topic.name().equals(kafka.identityTopic()));
    }

    List<String> inputs() {
        return Stream.concat(kafka.ordersTopics().stream(), Stream.ofNullable(commandTopic))
                .toList();
    }

    List<String> outputs() {
        return List.of(kafka.sagaTopic(), kafka.deadLetterTopic());
    }

    List<String> named(Predicate<Topic> wanted) {
        return all().stream().filter(wanted).map(Topic::name).toList();
    }

    int replicationFactor() {
        Integer given = kafka.replicationFactor();
        return given != null ? given : Math.min(cluster.brokers(kafka.ordersTopics()), PRODUCTION_REPLICAS);
    }

    /** Several instances may do so at once. */
    void createMissing(Predicate<String> which) {
        Set<String> existing = cluster.describe(named(any -> true)).keySet();
        List<Topic> missing = all().stream()
                .filter(topic -> which.test(topic.name()) && !existing.contains(topic.name()))
                .toList();
        if (missing.isEmpty()) {
            return;
        }
        int replicas = replicationFactor();
        Map<String, KafkaFuture<Void>> results = cluster.create(missing.stream()
                .map(topic -> request(topic, replicas, settingsFor(topic.role(), replicas)))
                .toList());
        for (Topic topic : missing) {
            try {
                awaitCreated(requireNonNull(results.get(topic.name())));
            } catch (InvalidConfigurationException | InvalidRequestException | PolicyViolationException refused) {
                // Hosted brokers take few settings. What is then in force is checked like any topic's.
                cluster.create(List.of(request(topic, replicas, topic.role().retention())))
                        .values()
                        .forEach(OwnTopics::awaitCreated);
            }
        }
        List<String> names = missing.stream().map(Topic::name).toList();
        Cluster.await("the new topics", () -> cluster.describe(names).size() == names.size());
    }

    private Map<String, String> settingsFor(TopicRole role, int replicas) {
        Map<String, String> settings = role.retention();
        settings.put(MIN_IN_SYNC_REPLICAS_CONFIG, replicas >= PRODUCTION_REPLICAS ? "2" : "1");
        settings.put(TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false");
        if (role == TopicRole.HOP) {
            settings.put(TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(HOP_SEGMENT_BYTES));
        }
        if (role.isInternal()) {
            settings.put(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "CreateTime");
            kafka.passedThrough().forEach((name, value) -> {
                if (name.startsWith(StreamsConfig.TOPIC_PREFIX)) {
                    settings.put(name.substring(StreamsConfig.TOPIC_PREFIX.length()), value.toString());
                }
            });
        }
        return settings;
    }

    private static NewTopic request(Topic topic, int replicas, Map<String, String> settings) {
        return new NewTopic(topic.name(), topic.partitions(), (short) replicas).configs(settings);
    }

    private static void awaitCreated(KafkaFuture<Void> result) {
        try {
            Cluster.get(result);
        } catch (TopicExistsException madeByAnother) {
            // As good.
        }
    }
}
