package dev.payonce.kafka.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.kafka.SetupException;
import dev.payonce.kafka.TopicReader;
import dev.payonce.payment.Outcome;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.Transfer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.header.Header;

/** For an application that has no binding: tells a first start, and one after an upgrade, from a ledger that is lost. */
record Traces(OwnTopics topics, Applicant applicant) {
    /** How many of the latest records of each partition of the saga topic are looked at. */
    private static final int OUTCOMES_READ = 1_000;

    /** Whether a release that wrote no binding has left a whole ledger, with payments in it. */
    boolean showALedger(boolean pinned) {
        return isWhole(pinned) && topics.cluster().wasWrittenTo(List.of(topics.payments()));
    }

    /** Throws if a ledger is lost. Gives a reason for doubt if one may be. */
    Optional<String> judge(boolean pinned, List<Sibling> siblings) {
        LedgerTopics ledger = new LedgerTopics(topics);
        Cluster cluster = topics.cluster();
        String saga = topics.kafka().sagaTopic();
        Optional<String> erosion = ledger.erosion(0);
        if (erosion.isPresent()) {
            throw ledger.lost(erosion.get());
        } else if (!isWhole(pinned) && cluster.wasWrittenTo(topics.internal())) {
            throw ledger.lost("some of its topics are gone");
        } else if (!isWhole(pinned)
                && !cluster.committed(topics.kafka().applicationId()).isEmpty()) {
            throw ledger.lost("its topics are gone, though its consumer group has read orders");
        }
        boolean explained = showALedger(pinned)
                || siblings.stream().anyMatch(other -> other.hasCharged() || other.isKnownToWriteTo(saga));
        if (!explained && sagaHasHeardFromUs()) {
            if (siblings.stream().allMatch(other -> other.binding() != null)) {
                throw ledger.lost("it holds no payment, though " + saga + " has outcomes under this BANK_NAMESPACE");
            }
            return Optional.of(saga + " had outcomes under this BANK_NAMESPACE before its first start");
        }
        return hasStateOfAnotherLedger()
                ? Optional.of("STATE_DIR holds another ledger of this application, which this cluster does not have")
                : Optional.empty();
    }

    private boolean isWhole(boolean pinned) {
        return pinned
                && topics.cluster().describe(topics.internal()).size()
                        == topics.internal().size();
    }

    private boolean sagaHasHeardFromUs() {
        Map<TopicPartition, Long> ends =
                topics.cluster().offsets(List.of(topics.kafka().sagaTopic()), OffsetSpec.latest());
        if (ends.values().stream().allMatch(end -> end == 0)) {
            return false;
        }
        List<ConsumerRecord<byte[], byte[]>> latest = new ArrayList<>();
        try (TopicReader reader = new TopicReader(topics.kafka(), IsolationLevel.READ_UNCOMMITTED)) {
            ends.forEach(
                    (partition, end) -> reader.scan(partition, Math.max(0, end - OUTCOMES_READ), end, latest::add));
        } catch (AuthorizationException writeOnly) {
            return false;
        }
        return latest.stream().anyMatch(this::isOurs);
    }

    /** An outcome's id derives from the namespace. */
    private boolean isOurs(ConsumerRecord<byte[], byte[]> record) {
        Header id = record.headers().lastHeader("id");
        if (record.key() == null || id == null || id.value() == null) {
            return false;
        }
        PaymentIds ids = new PaymentIds(applicant.namespace());
        String orderId = new String(record.key(), UTF_8);
        return Stream.of(Outcome.Type.values())
                .flatMap(type ->
                        Stream.of(Transfer.CHARGE, Transfer.FIRST_REFUND).map(leg -> ids.outcomeId(orderId, type, leg)))
                .anyMatch(new String(id.value(), UTF_8)::equals);
    }

    private boolean hasStateOfAnotherLedger() {
        if (!Files.isDirectory(applicant.stateDir())) {
            return false;
        }
        Collection<String> own =
                topics.cluster().idsOf(List.of(topics.kafka().identityTopic())).values();
        try (Stream<Path> folders = Files.list(applicant.stateDir())) {
            List<String> ledgers = folders.filter(folder ->
                            Files.isDirectory(folder.resolve(topics.kafka().applicationId())))
                    .map(folder -> folder.getFileName().toString())
                    .toList();
            return !ledgers.isEmpty() && Collections.disjoint(ledgers, own);
        } catch (IOException e) {
            throw new SetupException("STATE_DIR cannot be read: " + applicant.stateDir());
        }
    }
}
