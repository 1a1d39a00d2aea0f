package dev.payonce.kafka;

import static java.util.Objects.requireNonNull;

import dev.payonce.format.PinnedSettings;
import java.util.List;
import org.apache.kafka.common.TopicPartition;

/** Holds an application to the settings that it was first started with: the first record of its identity topic. */
final class IdentityTopic {

    private IdentityTopic() {}

    static void verify(KafkaSettings kafka, String namespace) {
        PinnedSettings pinned = readOrPin(kafka, new PinnedSettings(namespace, kafka.partitions()));
        if (!pinned.namespace().equals(namespace)) {
            throw new SetupException(
                    "BANK_NAMESPACE is \"" + namespace + "\", but application \""
                            + kafka.applicationId()
                            + "\" has been charging as \"" + pinned.namespace()
                            + "\". Under another name the bank would"
                            + " charge open payments again, so set it back. To go live after a trial, use a new APPLICATION_ID.");
        }
        if (pinned.partitions() != kafka.partitions()) {
            throw new SetupException("INTERNAL_PARTITIONS is " + kafka.partitions() + ", but application \""
                    + kafka.applicationId() + "\" keeps its ledger in " + pinned.partitions() + ". With another count"
                    + " orders would be parted from their payments, so set it back.");
        }
    }

    /** Instances that start together may each write a record. All of them then read the same first one. */
    private static PinnedSettings readOrPin(KafkaSettings kafka, PinnedSettings ours) {
        try (TopicReader reader = new TopicReader(kafka)) {
            TopicPartition log = reader.partitions(kafka.identityTopic()).get(0);
            if (reader.first(log, 0, reader.end(log)) == null) {
                try (TopicWriter writer = new TopicWriter(kafka, kafka.identityTopic())) {
                    writer.write(List.of(ours), settings -> null, PinnedSettings::toBytes);
                }
            }
            return PinnedSettings.read(
                    requireNonNull(reader.first(log, 0, Long.MAX_VALUE)).value());
        }
    }
}
