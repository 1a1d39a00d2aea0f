package dev.payonce.cli.takeover;

import static java.util.Objects.requireNonNull;

import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
import dev.payonce.outbox.Decoded;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.outbox.SchemaWait;
import dev.payonce.payment.OrderEvent;
import dev.payonce.topology.intake.TakeOver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Reads all that is left of the orders topics, as the service reads it. */
record OrderRecords(KafkaSettings kafka, OutboxDecoder decoder) {

    /** Has each of the orders meet the records that create it. */
    void showTo(Map<String, ExternalOrder> orders) {
        try (TopicReader reader = new TopicReader(kafka)) {
            for (TopicPartition partition : partitions(reader)) {
                reader.scan(partition, 0, reader.end(partition), record -> {
                    if (decode(record) instanceof Decoded.Event decoded
                            && decoded.event() instanceof OrderEvent.Created created
                            && orders.containsKey(created.orderId())) {
                        requireNonNull(orders.get(created.orderId()))
                                .meet(
                                        created.eventId(),
                                        decoded.snapshot() || TakeOver.isResent(record.headers()),
                                        record.timestamp());
                    }
                });
            }
        }
    }

    private List<TopicPartition> partitions(TopicReader reader) {
        List<TopicPartition> partitions = new ArrayList<>();
        for (String topic : kafka.ordersTopics()) {
            try {
                partitions.addAll(reader.partitions(topic));
            } catch (UnknownTopicOrPartitionException missing) {
                // The service runs while one of several topics has yet to get its first record.
                if (kafka.ordersTopics().size() == 1) {
                    throw missing;
                }
            }
        }
        return partitions;
    }

    private Decoded decode(ConsumerRecord<byte[], byte[]> record) {
        return SchemaWait.require(() -> decoder.decode(record.key(), record.value(), record.headers(), true));
    }
}
