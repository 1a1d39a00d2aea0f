package dev.payonce.kafka.setup;

import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;

import dev.payonce.kafka.SetupException;
import dev.payonce.kafka.setup.OwnTopics.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compares the settings that our topics really have with those that the promises need. */
record TopicAudit(OwnTopics topics) {
    private static final Logger LOG = LoggerFactory.getLogger(TopicAudit.class);

    /** @param settings empty if this login may not read them */
    private record Found(Topic topic, int partitions, int replicas, Map<String, String> settings) {
        Map<String, String> corrections() {
            return topic.role().corrections(settings, replicas);
        }
    }

    /** Corrects what is unsafe, and refuses with the commands to run where the broker does not let it. */
    void mend(Predicate<String> which) {
        List<String> refusals = new ArrayList<>();
        for (Found found : survey(which)) {
            String name = found.topic().name();
            if (found.topic().role().isInternal()
                    && found.partitions() != found.topic().partitions()) {
                refusals.add(wrongPartitions(found));
            } else if (!found.corrections().isEmpty()) {
                try {
                    topics.cluster().set(name, found.corrections());
                    LOG.warn("{} It now has {}.", danger(found), listed(found.corrections()));
                    Cluster.await(
                            "the new settings of " + name,
                            () -> found.topic()
                                    .role()
                                    .corrections(topics.cluster().settingsOf(name), found.replicas())
                                    .isEmpty());
                } catch (RetriableException later) {
                    throw later;
                } catch (ApiException refused) {
                    refusals.add("%s The broker did not let PayOnce change that (%s). Run: %s"
                            .formatted(danger(found), refused.getMessage(), alter(name, found.corrections())));
                }
            }
        }
        if (!refusals.isEmpty()) {
            throw new SetupException(String.join("\n", refusals));
        }
    }

    /** Each with its cure. {@code deadLetterBytes} is the largest dead letter that this instance would write. */
    List<String> findings(Map<String, String> outputIds, int deadLetterBytes) {
        List<String> findings = new ArrayList<>(lostOutputs(outputIds));
        int wantedReplicas = topics.replicationFactor();
        List<String> thin = new ArrayList<>();
        for (Found found : survey(any -> true)) {
            String name = found.topic().name();
            if (found.settings().isEmpty()) {
                findings.add("The settings of " + name + " cannot be checked. Grant this login DescribeConfigs on it.");
            } else if (!found.corrections().isEmpty()) {
                findings.add(danger(found) + " Run: " + alter(name, found.corrections()) + " .");
            } else if (name.equals(topics.kafka().deadLetterTopic())
                    && TopicRole.messageBytesIn(found.settings()) < deadLetterBytes) {
                findings.add(
                        "The topic %s has shrunk to %s=%d, so a large dead letter would hold up its partition. Restart, or run: %s ."
                                .formatted(
                                        name,
                                        MAX_MESSAGE_BYTES_CONFIG,
                                        TopicRole.messageBytesIn(found.settings()),
                                        alter(
                                                name,
                                                Map.of(MAX_MESSAGE_BYTES_CONFIG, Integer.toString(deadLetterBytes)))));
            }
            if (found.topic().role().isInternal()) {
                if (found.partitions() != found.topic().partitions()) {
                    findings.add(wrongPartitions(found));
                }
                if (found.replicas() < wantedReplicas) {
                    thin.add(name);
                } else if (found.replicas() >= OwnTopics.PRODUCTION_REPLICAS
                        && "1".equals(found.settings().get(MIN_IN_SYNC_REPLICAS_CONFIG))) {
                    findings.add("The topic %s confirms writes that only one broker has. Run: %s ."
                            .formatted(name, alter(name, Map.of(MIN_IN_SYNC_REPLICAS_CONFIG, "2"))));
                }
            }
        }
        if (!thin.isEmpty()) {
            findings.add(
                    "These topics have fewer than %d replicas: %s. Add replicas with kafka-reassign-partitions.sh, or set REPLICATION_FACTOR to the number that you want."
                            .formatted(wantedReplicas, String.join(", ", thin)));
        }
        return findings;
    }

    private List<String> lostOutputs(Map<String, String> boundIds) {
        Map<String, String> ids = topics.cluster().idsOf(topics.outputs());
        return topics.outputs().stream()
                .filter(name -> boundIds.containsKey(name) && !Objects.equals(boundIds.get(name), ids.get(name)))
                .map(name ->
                        "The topic %s was deleted%s, with what nobody had read of it. To go on with a new one, run: %s recover --outputs --confirm ."
                                .formatted(name, ids.containsKey(name) ? " and made anew" : "", ClusterSetup.PROGRAM))
                .toList();
    }

    private List<Found> survey(Predicate<String> which) {
        Map<String, TopicDescription> existing =
                topics.cluster().describe(topics.named(topic -> which.test(topic.name())));
        List<Found> survey = new ArrayList<>();
        for (Topic topic : topics.all()) {
            TopicDescription description = existing.get(topic.name());
            if (description != null) {
                var partitions = description.partitions();
                survey.add(new Found(
                        topic, partitions.size(), partitions.get(0).replicas().size(), settingsOf(topic)));
            }
        }
        return survey;
    }

    private Map<String, String> settingsOf(Topic topic) {
        try {
            return topics.cluster().settingsOf(topic.name());
        } catch (AuthorizationException hidden) {
            return Map.of();
        }
    }

    private String wrongPartitions(Found found) {
        String name = found.topic().name();
        return "The topic %s has %d partitions in place of %d, which parts orders from their payments. Stop every instance, %srun: %s recover ."
                .formatted(
                        name,
                        found.partitions(),
                        found.topic().partitions(),
                        name.equals(topics.payments()) ? "delete it, and " : "and ",
                        ClusterSetup.PROGRAM);
    }

    private static String danger(Found found) {
        Map<String, String> unsafe = new TreeMap<>(found.settings());
        unsafe.keySet().retainAll(found.corrections().keySet());
        return "The topic %s can lose or refuse records under %s."
                .formatted(found.topic().name(), listed(unsafe));
    }

    private String alter(String topic, Map<String, String> settings) {
        return "kafka-configs.sh --bootstrap-server %s --alter --topic %s --add-config '%s'"
                .formatted(topics.kafka().bootstrapServers(), topic, listed(settings));
    }

    /** As {@code kafka-configs.sh} takes them. */
    private static String listed(Map<String, String> settings) {
        return settings.entrySet().stream()
                .map(each -> each.getKey() + "="
                        + (each.getValue().contains(",") ? "[" + each.getValue() + "]" : each.getValue()))
                .collect(Collectors.joining(","));
    }
}
