package dev.payonce.kafka;

import com.google.common.base.Splitter;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster says, once it is ready for Streams to start.
 *
 * @param incarnation differs when the application is set up anew, so that it never meets another's local state
 */
public record ClusterSetup(int replicationFactor, int maxDeadLetterBytes, Uuid incarnation) {
    private static final int PATIENCE_MILLIS = 10_000;

    /** Creates what is missing. It can be run again after any failure, and by several instances at once. */
    public static ClusterSetup of(KafkaSettings kafka, String namespace, @Nullable String commandTopic)
            throws ExecutionException, InterruptedException, UnknownHostException {
        requireAResolvableBroker(kafka);
        Map<String, Object> properties = kafka.clientProperties(StreamsConfig.ADMIN_CLIENT_PREFIX);
        properties.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
        properties.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
        try (Admin admin = Admin.create(properties)) {
            Topics topics = Topics.of(admin, kafka);
            topics.ensure(kafka.identityTopic(), 1, Topics.KEPT_FOREVER);
            topics.ensure(kafka.deadLetterTopic(), 1, Topics.KEPT_FOREVER);
            topics.ensure(kafka.sagaTopic(), kafka.partitions(), Map.of());
            if (commandTopic != null) {
                topics.ensure(commandTopic, kafka.partitions(), Map.of());
            }
            IdentityTopic.verify(kafka, namespace);
            if (topics.noneExists(kafka.ordersTopics())) {
                throw new UnknownTopicOrPartitionException(Topics.missing(kafka.ordersTopics()));
            }
            return new ClusterSetup(
                    topics.replicationFactor(),
                    Math.min(topics.maxBatchBytes(kafka.deadLetterTopic()), kafka.maxRequestBytes()),
                    topics.describe(kafka.identityTopic()).orElseThrow().topicId());
        }
    }

    /** Kafka takes a name that does not resolve for a wrong setting, but a broker's may yet come to. */
    private static void requireAResolvableBroker(KafkaSettings kafka) throws UnknownHostException {
        for (String server : Splitter.on(',').trimResults().omitEmptyStrings().split(kafka.bootstrapServers())) {
            String host = server.replaceAll("^.*://|:\\d*$", "");
            if (!new InetSocketAddress(host, 0).isUnresolved()) {
                return;
            }
        }
        throw new UnknownHostException("no name in KAFKA_BOOTSTRAP_SERVERS resolves");
    }
}
