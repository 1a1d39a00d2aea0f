package dev.payonce.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.format.Envelope;
import dev.payonce.format.EnvelopeFormat;
import dev.payonce.format.PaymentFormat;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Payment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;

/** The ledger as it stands in Kafka, for those outside the topology. Calls block, and throw {@code KafkaException}. */
public record LedgerLog(KafkaSettings kafka) {
    /** Each payment's owner then decides what an operator's request or an import does. */
    public void append(List<? extends LedgerInput> requests) {
        try (TopicWriter writer = new TopicWriter(kafka, kafka.ledgerTopic())) {
            writer.write(
                    requests,
                    request -> request.orderId().getBytes(UTF_8),
                    request -> EnvelopeFormat.write(Envelope.of(request)));
        }
    }

    /** Shows the visitor each payment once, as last committed. It holds one partition in memory at a time. */
    public void forEachPayment(Consumer<Payment> visitor) {
        try (TopicReader reader = new TopicReader(kafka)) {
            for (TopicPartition partition : reader.partitions(kafka.changelogTopic(InternalNames.PAYMENTS))) {
                forEachPayment(reader, partition, visitor);
            }
        }
    }

    /** The same, for one partition of the payments' changelog. */
    public static void forEachPayment(TopicReader reader, TopicPartition partition, Consumer<Payment> visitor) {
        Map<String, byte[]> latest = new HashMap<>();
        reader.scan(
                partition,
                0,
                reader.end(partition),
                record -> latest.put(new String(record.key(), UTF_8), record.value()));
        latest.forEach((orderId, stored) -> visitor.accept(PaymentFormat.read(orderId, stored)));
    }
}
