package dev.payonce.kafka;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Finds topics that need not exist. */
public final class Topics {
    private Topics() {}

    /** What to tell the user of orders topics that do not exist. */
    public static String missing(List<String> ordersTopics) {
        return "ORDERS_TOPIC \"" + String.join(",", ordersTopics)
                + "\" does not exist. Check its name; a connector creates it with the first order.";
    }

    /** A topic that does not exist has none. */
    static List<TopicPartition> partitionsOf(Admin admin, Collection<String> topics)
            throws ExecutionException, InterruptedException {
        List<TopicPartition> partitions = new ArrayList<>();
        for (String topic : topics) {
            describe(admin, topic)
                    .ifPresent(found -> found.partitions()
                            .forEach(each -> partitions.add(new TopicPartition(topic, each.partition()))));
        }
        return partitions;
    }

    static Optional<TopicDescription> describe(Admin admin, String topic)
            throws ExecutionException, InterruptedException {
        try {
            return Optional.ofNullable(
                    admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic));
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
