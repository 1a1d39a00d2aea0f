package dev.payonce.kafka.setup;

import dev.payonce.format.Binding;
import dev.payonce.format.PinnedSettings;
import dev.payonce.kafka.InternalNames;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Another application on the cluster that charges under our namespace.
 *
 * @param binding absent if only a release that wrote none has run it
 * @param hasCharged whether it may have charged orders of our topics
 * @param isRunning whether it reads our topics now
 */
record Sibling(String id, @Nullable Binding binding, boolean hasCharged, boolean isRunning) {
    private static final Logger LOG = LoggerFactory.getLogger(Sibling.class);

    /** As far as this login may see. */
    static List<Sibling> allOf(OwnTopics ours, String namespace) {
        List<String> named = ours.cluster().topicNames().stream()
                .filter(name -> name.endsWith(InternalNames.IDENTITY_SUFFIX))
                .filter(name -> !name.equals(ours.kafka().identityTopic()))
                .toList();
        List<Sibling> siblings = new ArrayList<>();
        if (named.isEmpty()) {
            return siblings;
        }
        try (TopicReader reader = new TopicReader(ours.kafka())) {
            for (TopicDescription topic : ours.cluster().describe(named).values()) {
                try {
                    if (isOnline(topic) && namespace.equals(namespaceIn(reader, topic.name()))) {
                        siblings.add(of(
                                ours,
                                topic.name(),
                                IdentityTopic.read(reader, topic.name()).binding()));
                    }
                } catch (AuthorizationException hidden) {
                    LOG.info(
                            "Cannot tell whether {} belongs to an earlier application: {}",
                            topic.name(),
                            hidden.getMessage());
                }
            }
        }
        return siblings;
    }

    boolean isKnownToWriteTo(String topic) {
        return binding != null && binding.surroundings().outputIds().containsKey(topic);
    }

    private static Sibling of(OwnTopics ours, String identityTopic, @Nullable Binding binding) {
        String id = identityTopic.substring(0, identityTopic.length() - InternalNames.IDENTITY_SUFFIX.length());
        Cluster cluster = ours.cluster();
        List<String> hasRead = cluster.committed(id).keySet().stream()
                .map(TopicPartition::topic)
                .toList();
        boolean reads = !Collections.disjoint(
                ours.inputs(),
                binding == null ? hasRead : binding.surroundings().inputs());
        // Kafka forgets the offsets of a group that has been away for a week.
        boolean mayHaveRead =
                reads || !Collections.disjoint(ours.inputs(), hasRead) || (binding == null && hasRead.isEmpty());
        return new Sibling(
                id,
                binding,
                mayHaveRead && mayHoldPayments(cluster, ours.kafka().ofApplication(id), binding, !hasRead.isEmpty()),
                reads && cluster.isRunning(id));
    }

    private static boolean mayHoldPayments(
            Cluster cluster, KafkaSettings theirs, @Nullable Binding binding, boolean hasOffsets) {
        List<String> log = List.of(theirs.ledgerTopic());
        String id = cluster.idsOf(log).get(theirs.ledgerTopic());
        boolean lost = binding == null
                ? id == null && hasOffsets
                : binding.ledger().doubt() != null
                        || !Objects.equals(id, binding.ledger().topicIds().get(theirs.ledgerTopic()));
        return lost || cluster.wasWrittenTo(log);
    }

    private static boolean isOnline(TopicDescription topic) {
        var leader = topic.partitions().get(0).leader();
        return leader != null && !leader.isEmpty();
    }

    /** Null for a topic that only has such a name. */
    private static @Nullable String namespaceIn(TopicReader reader, String topic) {
        TopicPartition log = new TopicPartition(topic, 0);
        var first = reader.first(log, 0, reader.end(log));
        try {
            return first == null || first.value() == null
                    ? null
                    : PinnedSettings.read(first.value()).namespace();
        } catch (RuntimeException notOurs) {
            return null;
        }
    }
}
