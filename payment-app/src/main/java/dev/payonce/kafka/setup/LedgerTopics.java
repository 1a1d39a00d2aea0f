package dev.payonce.kafka.setup;

import dev.payonce.format.Binding;
import dev.payonce.kafka.SetupException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.jspecify.annotations.Nullable;

/** Tells whether the topics that hold a ledger are the ones that it was written to. */
record LedgerTopics(OwnTopics topics) {

    /** The ledger as it stands now. All its topics must exist. */
    Binding.Ledger bind(String folder, Binding.@Nullable Doubt doubt) {
        Map<String, String> ids = new TreeMap<>();
        Cluster.await("every topic of the ledger", () -> {
            ids.putAll(topics.cluster().idsOf(topics.ofTheLedger()));
            return ids.size() == topics.ofTheLedger().size();
        });
        return new Binding.Ledger(ids, trimmed(), folder, doubt);
    }

    /** Kafka gives a topic a new id whenever it is made, also on another cluster. */
    Optional<String> replacement(Binding.Ledger bound) {
        if (bound.topicIds().isEmpty()) {
            return Optional.of("a recovery has begun, and has not finished");
        }
        Map<String, String> now = topics.cluster().idsOf(bound.topicIds().keySet());
        List<String> changed = bound.topicIds().keySet().stream()
                .filter(name -> !Objects.equals(now.get(name), bound.topicIds().get(name)))
                .toList();
        return changed.isEmpty()
                ? Optional.empty()
                : Optional.of("these topics were deleted, reset or copied from another cluster: "
                        + String.join(", ", changed));
    }

    /** Compaction never moves the start of a topic. Retention does, and so does deleting records. */
    Optional<String> erosion(long trimmedBefore) {
        return trimmed() > trimmedBefore
                ? Optional.of("records have expired or were deleted from " + topics.payments())
                : Optional.empty();
    }

    SetupException lost(String how) {
        return new SetupException(
                ("The ledger of application \"%s\" is lost or incomplete: %s. Going on could charge orders"
                                + " twice, or report paid ones as never charged. Check KAFKA_BOOTSTRAP_SERVERS and APPLICATION_ID. If they are right, stop"
                                + " every instance, and run with the same settings: %s recover")
                        .formatted(topics.kafka().applicationId(), how, ClusterSetup.PROGRAM));
    }

    private long trimmed() {
        return topics.cluster().sumOfOffsets(List.of(topics.payments()), OffsetSpec.earliest());
    }
}
