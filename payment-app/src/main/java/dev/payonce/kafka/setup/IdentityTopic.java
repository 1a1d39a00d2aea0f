package dev.payonce.kafka.setup;

import dev.payonce.format.Binding;
import dev.payonce.format.PinnedSettings;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.SetupException;
import dev.payonce.kafka.TopicReader;
import dev.payonce.kafka.TopicWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The log in which an application's instances and commands agree. Whoever wants a change writes it and reads the log
 * again: the first {@link PinnedSettings} stand, and so does the first {@link Binding} of each revision.
 */
record IdentityTopic(Cluster cluster, KafkaSettings kafka) {

    record Contents(
            @Nullable PinnedSettings pinned, @Nullable Binding binding) {
        static final Contents EMPTY = new Contents(null, null);

        Contents followedBy(byte[] record) {
            if (PinnedSettings.isIn(record)) {
                return pinned == null ? new Contents(PinnedSettings.read(record), binding) : this;
            }
            Binding next = Binding.read(record);
            return binding == null || next.revision() > binding.revision() ? new Contents(pinned, next) : this;
        }
    }

    Contents read() {
        if (!cluster.wasWrittenTo(List.of(kafka.identityTopic()))) {
            return Contents.EMPTY;
        }
        try (TopicReader reader = new TopicReader(kafka)) {
            return read(reader, kafka.identityTopic());
        }
    }

    static Contents read(TopicReader reader, String topic) {
        TopicPartition log = new TopicPartition(topic, 0);
        List<byte[]> records = new ArrayList<>();
        reader.scan(log, 0, reader.end(log), record -> records.add(record.value()));
        Contents contents = Contents.EMPTY;
        for (byte[] record : records) {
            contents = contents.followedBy(record);
        }
        return contents;
    }

    /** Refuses settings that can never change, if they have. */
    Contents readAs(String namespace) {
        Contents contents = read();
        PinnedSettings pinned = contents.pinned();
        if (pinned != null && !pinned.namespace().equals(namespace)) {
            throw new SetupException("BANK_NAMESPACE is \"" + namespace + "\", but application \""
                    + kafka.applicationId() + "\" has been charging as \"" + pinned.namespace()
                    + "\". Under another name the bank would charge open payments again, so set it back."
                    + " To go live after a trial, use a new APPLICATION_ID.");
        }
        if (pinned != null && pinned.partitions() != kafka.partitions()) {
            throw new SetupException("INTERNAL_PARTITIONS is " + kafka.partitions() + ", but application \""
                    + kafka.applicationId() + "\" keeps its ledger in " + pinned.partitions() + ". With another count"
                    + " orders would be parted from their payments, so set it back.");
        }
        return contents;
    }

    /** Replaces the binding that {@code changed} was made from. Empty if somebody else has replaced it first. */
    Optional<Binding> propose(Contents before, String namespace, Binding changed) {
        Binding next = changed.revised();
        List<byte[]> records = new ArrayList<>();
        if (before.pinned() == null) {
            records.add(new PinnedSettings(namespace, kafka.partitions()).toBytes());
        }
        records.add(next.toBytes());
        try (TopicWriter writer = new TopicWriter(kafka, kafka.identityTopic())) {
            writer.write(0, records, any -> null, bytes -> bytes);
        }
        return Optional.of(next).filter(ours -> ours.equals(readAs(namespace).binding()));
    }
}
