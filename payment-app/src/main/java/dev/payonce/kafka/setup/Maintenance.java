package dev.payonce.kafka.setup;

import dev.payonce.format.Binding;
import dev.payonce.format.Due;
import dev.payonce.kafka.InternalNames;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.LedgerLog;
import dev.payonce.kafka.SetupException;
import dev.payonce.kafka.TopicReader;
import dev.payonce.kafka.TopicWriter;
import dev.payonce.kafka.Topics;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** What an operator may do to an application's binding. Calls block, and throw a {@link SetupException} to refuse. */
public final class Maintenance implements AutoCloseable {
    private final KafkaSettings kafka;
    private final String namespace;
    private final Cluster cluster;
    private final OwnTopics topics;
    private final IdentityTopic identity;

    private IdentityTopic.Contents contents;

    /**
     * What a recovery has to go on.
     *
     * @param keepsPayments whether anything is left of the payments' changelog
     * @param offsetsToRead of the orders and commands that retention has left
     */
    public record Remains(boolean keepsPayments, long offsetsToRead) {}

    public Maintenance(KafkaSettings kafka, String namespace, @Nullable String commandTopic) {
        this.kafka = kafka;
        this.namespace = namespace;
        this.cluster = new Cluster(kafka);
        this.topics = new OwnTopics(cluster, kafka, commandTopic);
        this.identity = new IdentityTopic(cluster, kafka);
        this.contents = identity.readAs(namespace);
    }

    public List<Pins.Difference> differences(Pins pins) {
        return pins.differencesFrom(bound().terms());
    }

    /** Instances that run under other values see it within a second, and before any other can join them. */
    public void pin(Pins pins) {
        replace(bound().with(pins.replacing(bound().terms())));
    }

    public Remains remains() {
        if (cluster.describe(kafka.ordersTopics()).isEmpty()) {
            throw new SetupException(Topics.missing(kafka.ordersTopics()));
        }
        return new Remains(
                cluster.wasWrittenTo(List.of(topics.payments())),
                cluster.sumOfOffsets(topics.inputs(), OffsetSpec.latest())
                        - cluster.sumOfOffsets(topics.inputs(), OffsetSpec.earliest()));
    }

    /**
     * Keeps the payments that are left, and has everything else made anew from them and from the input. Whatever else is
     * left may disagree with them: an event id that is remembered would keep its lost payment from coming back. It can be
     * run again after any failure.
     */
    public void recover(long now) {
        SecondLook.at(() -> {
            if (cluster.isRunning(kafka.applicationId())) {
                throw new StillRunning(
                        "Instances of application \"" + kafka.applicationId() + "\" are running. Stop them all first.");
            }
            return true;
        });
        var doubt = new Binding.Doubt(now, "it was recovered");
        var unbound = new Binding.Ledger(Map.of(), 0, Uuid.randomUuid().toString(), doubt);
        Binding before = contents.binding();
        topics.createMissing(kafka.identityTopic()::equals);
        new TopicAudit(topics).mend(topic -> topic.equals(kafka.identityTopic()) || topic.equals(topics.payments()));
        replace(
                before == null
                        ? new Binding(0, unbound, Binding.Terms.NONE, Binding.Surroundings.NONE)
                        : before.with(unbound));

        cluster.delete(topics.all().stream()
                .filter(this::isInTheWay)
                .map(OwnTopics.Topic::name)
                .toList());
        topics.createMissing(any -> true);
        new TopicAudit(topics).mend(any -> true);
        listOpenPaymentsAsDue();
        List<String> read = new ArrayList<>(topics.inputs());
        read.addAll(topics.named(topic -> topic.role() == TopicRole.HOP));
        cluster.commit(kafka.applicationId(), cluster.offsets(read, OffsetSpec.earliest()));
        replace(withOutputsAsTheyAre().with(new LedgerTopics(topics).bind(unbound.folder(), doubt)));
    }

    public Optional<Binding.Doubt> doubt() {
        return Optional.ofNullable(bound().ledger().doubt());
    }

    /** Refuses until the service has read what its input held when the doubt began. */
    public void requireCaughtUp(Binding.Doubt doubt) {
        Map<TopicPartition, Long> next = cluster.committed(kafka.applicationId());
        Map<TopicPartition, Long> starts = cluster.offsets(topics.inputs(), OffsetSpec.earliest());
        Map<TopicPartition, Long> since = cluster.offsets(topics.inputs(), OffsetSpec.forTimestamp(doubt.since()));
        cluster.offsets(topics.inputs(), OffsetSpec.latest()).forEach((partition, end) -> {
            long from = Math.max(starts.getOrDefault(partition, 0L), next.getOrDefault(partition, 0L));
            long firstNew = since.getOrDefault(partition, -1L);
            if (holdsRecords(partition, from, firstNew < 0 ? end : firstNew)) {
                throw new SetupException("The service has yet to read the old records of " + partition.topic()
                        + ". Let it run until it has no lag.");
            }
        });
    }

    public void endDoubt() {
        replace(bound().with(bound().ledger().with(null)));
    }

    /** Creates the saga topic and the dead-letter topic if they are missing, and takes them as they are. */
    public void acceptOutputs() {
        bound();
        topics.createMissing(topics.outputs()::contains);
        new TopicAudit(topics).mend(topics.outputs()::contains);
        replace(withOutputsAsTheyAre());
    }

    @Override
    public void close() {
        cluster.close();
    }

    /** One that is new and empty stays, so that it can be made in advance where this login may not. */
    private boolean isInTheWay(OwnTopics.Topic topic) {
        if (!topic.role().isInternal() || topic.name().equals(topics.payments())) {
            return false;
        }
        Collection<Long> ends =
                cluster.offsets(List.of(topic.name()), OffsetSpec.latest()).values();
        return (!ends.isEmpty() && ends.size() != topic.partitions())
                || ends.stream().anyMatch(end -> end > 0);
    }

    private void listOpenPaymentsAsDue() {
        try (TopicReader reader = new TopicReader(kafka);
                TopicWriter writer = new TopicWriter(kafka, kafka.changelogTopic(InternalNames.DUE_PAYMENTS))) {
            for (TopicPartition partition : reader.partitions(topics.payments())) {
                List<Due> open = new ArrayList<>();
                LedgerLog.forEachPayment(
                        reader, partition, payment -> Due.of(payment).ifPresent(open::add));
                writer.write(partition.partition(), open, Due::key, Due::value);
            }
        }
    }

    private boolean holdsRecords(TopicPartition partition, long from, long end) {
        try (TopicReader reader = new TopicReader(kafka)) {
            return reader.first(partition, from, Math.min(end, reader.end(partition))) != null;
        }
    }

    private Binding withOutputsAsTheyAre() {
        Binding.Surroundings around = bound().surroundings();
        return bound().with(
                        new Binding.Surroundings(around.inputs(), cluster.idsOf(topics.outputs()), around.relatives()));
    }

    private Binding bound() {
        Binding binding = contents.binding();
        if (binding == null) {
            throw new SetupException("Application \"" + kafka.applicationId()
                    + "\" has not been started by this release. Check APPLICATION_ID.");
        }
        return binding;
    }

    private void replace(Binding changed) {
        if (identity.propose(contents, namespace, changed).isEmpty()) {
            throw new SetupException(
                    "An instance or another command has changed the application meanwhile. Run this again.");
        }
        contents = identity.readAs(namespace);
    }
}
