package dev.payonce.runtime;

import static org.apache.kafka.streams.StreamsConfig.mainConsumerPrefix;

import dev.payonce.kafka.KafkaSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.StreamsConfig;

/** How Streams is set up: our tuning, then the user's properties, then what the promises rest on. */
public final class StreamsProperties {
    private static final String PREFIXES = "(main\\.)?(consumer\\.)?(producer\\.)?";

    private StreamsProperties() {}

    public static Map<String, Object> of(
            KafkaSettings kafka, int replicationFactor, Path stateDir, String advertisedAddress) {
        Map<String, Object> properties = tuning();
        Map<String, Object> passedThrough = kafka.passedThrough();
        // In Streams the longer prefix wins, so ours would outrank the user's.
        passedThrough
                .keySet()
                .forEach(name -> properties.keySet().removeIf(ours -> ours.matches(PREFIXES + Pattern.quote(name))));
        properties.putAll(passedThrough);

        properties.put(StreamsConfig.APPLICATION_ID_CONFIG, kafka.applicationId());
        properties.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, kafka.bootstrapServers());
        properties.put(StreamsConfig.APPLICATION_SERVER_CONFIG, advertisedAddress);
        properties.put(StreamsConfig.STATE_DIR_CONFIG, stateDir.toString());
        properties.put(StreamsConfig.REPLICATION_FACTOR_CONFIG, replicationFactor);
        properties.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, kafka.threads());
        properties.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        properties.put(StreamsConfig.ENSURE_EXPLICIT_INTERNAL_RESOURCE_NAMING_CONFIG, true);
        properties.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
        properties.put(StreamsConfig.DEFAULT_INTERACTIVE_QUERY_ISOLATION_LEVEL_CONFIG, "READ_COMMITTED");
        return properties;
    }

    private static Map<String, Object> tuning() {
        Map<String, Object> tuning = new HashMap<>();

        // Failover. A dead instance holds its partitions for a session, and readers for a transaction.
        tuning.put(StreamsConfig.NUM_STANDBY_REPLICAS_CONFIG, 1);
        tuning.put(mainConsumerPrefix(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG), 6_000);
        tuning.put(mainConsumerPrefix(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG), 250);
        tuning.put(StreamsConfig.producerPrefix(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG), 6_000);

        // A new instance takes over its share at the first of these after it has copied the state. Kafka allows no
        // less.
        tuning.put(StreamsConfig.PROBING_REBALANCE_INTERVAL_MS_CONFIG, 60_000);
        tuning.put(StreamsConfig.MAX_WARMUP_REPLICAS_CONFIG, 16);
        // An orders topic or a partition that is new is found this soon.
        tuning.put(mainConsumerPrefix(ConsumerConfig.METADATA_MAX_AGE_CONFIG), 10_000);

        // Latency. The pacer commits as soon as the input runs dry, and a commit flushes the producer.
        tuning.put(StreamsConfig.producerPrefix(ProducerConfig.RETRY_BACKOFF_MS_CONFIG), 2);
        // Each consumer's heartbeat thread wakes this often, even when idle.
        tuning.put(StreamsConfig.RETRY_BACKOFF_MS_CONFIG, 50);
        tuning.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);

        // Throughput.
        tuning.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 1_000);
        tuning.put(mainConsumerPrefix(ConsumerConfig.MAX_POLL_RECORDS_CONFIG), CommitPacer.MAX_POLL_RECORDS);
        tuning.put(StreamsConfig.BUFFERED_RECORDS_PER_PARTITION_CONFIG, 2 * CommitPacer.MAX_POLL_RECORDS);
        tuning.put(ProducerConfig.BATCH_SIZE_CONFIG, 128 << 10);
        tuning.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, KafkaSettings.MAX_REQUEST_BYTES);
        tuning.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, RocksDbTuning.class);
        tuning.put(StreamsConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        return tuning;
    }
}
