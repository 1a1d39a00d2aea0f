package dev.payonce.topology.stage;

import com.google.common.base.Throwables;
import dev.payonce.format.EnvelopeFormat;
import dev.payonce.format.RecordPointer;
import dev.payonce.kafka.InternalNames;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.payment.Refusal;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Judges a record of a repartition topic that a stage has failed on. Thread-safe. */
public final class InternalRecords {
    static final Refusal FOREIGN = new Refusal(
            Refusal.Reason.UNREADABLE,
            "Something other than PayOnce wrote this record to one of its internal topics. Stop that producer. If the"
                    + " record was an order event, send it to ORDERS_TOPIC.");

    /** A version is one byte, twice its number. These stay below every printable character. */
    private static final int LAST_POSSIBLE_VERSION = 15;

    enum Verdict {
        READABLE,
        /** No release can have written it. */
        FOREIGN,
        /** A later release may have written it, so nothing may overtake it. */
        LATER
    }

    private final Map<String, Consumer<byte[]>> formats;
    private volatile boolean metALaterOne;

    public InternalRecords(KafkaSettings kafka) {
        formats = Map.of(
                kafka.repartitionTopic(InternalNames.BY_EVENT_ID), EnvelopeFormat::read,
                kafka.ledgerTopic(), EnvelopeFormat::read,
                kafka.referencesTopic(), RecordPointer::read);
    }

    /** Reading each record twice is worth it only once a thread has died of one. */
    public boolean mustWait(ConsumerRecord<byte[], byte[]> record) {
        return metALaterOne && isLater(record);
    }

    public boolean isLater(ConsumerRecord<byte[], byte[]> record) {
        return verdictOn(record.topic(), record.key(), record.value()) == Verdict.LATER;
    }

    public static String explainLater(String topic, int partition, long offset) {
        return topic + " partition " + partition + " is held at offset " + offset + " by a record that a later version"
                + " of PayOnce seems to have written. Upgrade this instance. If none has ever run, see InputHeld in the"
                + " runbook.";
    }

    Verdict afterFailureOn(String topic, byte @Nullable [] key, byte @Nullable [] value) {
        Verdict verdict = verdictOn(topic, key, value);
        if (verdict == Verdict.LATER) {
            metALaterOne = true;
        }
        return verdict;
    }

    private Verdict verdictOn(String topic, byte @Nullable [] key, byte @Nullable [] value) {
        Consumer<byte[]> format = formats.get(topic);
        if (format == null) {
            return Verdict.READABLE;
        } else if (key == null || value == null || !startsWithAVersion(value)) {
            return Verdict.FOREIGN;
        }
        try {
            format.accept(value);
            return Verdict.READABLE;
        } catch (RuntimeException e) {
            // What a later release adds is met as an unknown version, tag or name, and never as a value cut off.
            return Throwables.getRootCause(e) instanceof IOException ? Verdict.FOREIGN : Verdict.LATER;
        }
    }

    private static boolean startsWithAVersion(byte[] value) {
        return value.length > 0 && value[0] > 0 && value[0] % 2 == 0 && value[0] / 2 <= LAST_POSSIBLE_VERSION;
    }
}
