package dev.payonce.kafka;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.base.Splitter;
import io.dropwizard.util.DataSize;
import io.dropwizard.util.DataSizeUnit;
import io.dropwizard.validation.MinDataSize;
import io.dropwizard.validation.ValidationMethod;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;

/**
 * The {@code kafka} section of {@code config.yml}.
 *
 * @param ordersTopic one name, or several with commas between; see {@link #ordersTopics}
 * @param partitions of the internal topics; fixed at the first start
 * @param replicationFactor of the topics that the service creates; unless set, 3 or as many brokers as there are
 * @param stateMemory the bound on RocksDB's memory, over all stores
 */
public record KafkaSettings(
        @NotBlank String bootstrapServers,

        @NotNull @Pattern(regexp = NAME, message = NAME_RULE)
        String applicationId,

        @NotNull @Pattern(regexp = NAMES, message = NAME_RULE + ", or several such names with commas between")
        String ordersTopic,

        @NotNull @Pattern(regexp = NAME, message = NAME_RULE)
        String sagaTopic,

        @NotNull @Pattern(regexp = NAME, message = NAME_RULE)
        String deadLetterTopic,

        @Min(1) @Max(1024) int partitions,
        @Min(1) @Max(32) @Nullable Integer replicationFactor,
        @Min(1) @Max(64) int threads,
        @Nullable String stateDir,

        @NotNull @MinDataSize(value = 64, unit = DataSizeUnit.MEBIBYTES)
        DataSize stateMemory,

        @Nullable Map<@UserSettableProperty String, @Nullable String> properties) {

    private static final String NAME = "[A-Za-z0-9._-]{1,200}";
    private static final String NAMES = "\\s*" + NAME + "(\\s*,\\s*" + NAME + ")*[\\s,]*";
    private static final String NAME_RULE = "must be up to 200 letters, digits, dots, dashes and underscores";

    /** Room for a dead letter of the largest value that is read, with its headers. */
    public static final int MAX_REQUEST_BYTES = 16 << 20;

    /** In the order given, each once. */
    public List<String> ordersTopics() {
        return Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(ordersTopic)
                .distinct()
                .toList();
    }

    /** The way to another application on the same cluster. */
    public KafkaSettings ofApplication(String id) {
        return new KafkaSettings(
                bootstrapServers,
                id,
                ordersTopic,
                sagaTopic,
                deadLetterTopic,
                partitions,
                replicationFactor,
                threads,
                stateDir,
                stateMemory,
                properties);
    }

    /** The port is in the default state folder, so that instances on one host do not share it. */
    public Path stateDirFor(int port) {
        return stateDir == null
                ? Path.of(System.getProperty("user.home"), ".payonce", "state-" + port)
                : Path.of(stateDir);
    }

    /** The ledger's log. An envelope written here, keyed by its order id, is an input to that payment. */
    public String ledgerTopic() {
        return repartitionTopic(InternalNames.BY_ORDER_ID);
    }

    /** A pointer written here has its record read again. */
    public String referencesTopic() {
        return repartitionTopic(InternalNames.REFERENCES);
    }

    /** How far the input has been read, and its gaps. */
    public String bookmarkTopic() {
        return applicationId + "-bookmarks";
    }

    public String changelogTopic(String store) {
        return applicationId + "-" + store + "-changelog";
    }

    public String repartitionTopic(String name) {
        return applicationId + "-" + name + "-repartition";
    }

    public String identityTopic() {
        return applicationId + InternalNames.IDENTITY_SUFFIX;
    }

    /** Whether the topic has a job here or in Kafka already. */
    public boolean isReserved(String topic) {
        boolean internal = topic.startsWith(applicationId + "-")
                && (topic.endsWith("-repartition") || topic.endsWith("-changelog"));
        return internal
                || topic.startsWith("__")
                || ordersTopics().contains(topic)
                || Stream.of(sagaTopic, deadLetterTopic, identityTopic(), bookmarkTopic())
                        .anyMatch(topic::equals);
    }

    /** The user's own properties, without those left empty. */
    public Map<String, Object> passedThrough() {
        Map<String, Object> set = new HashMap<>();
        if (properties != null) {
            properties.forEach((name, value) -> {
                if (value != null) {
                    set.put(name, value);
                }
            });
        }
        return set;
    }

    /** For a client outside Streams: where the cluster is, and how to log in. The prefix is "admin.", "producer." or "consumer.". */
    public Map<String, Object> clientProperties(String prefix) {
        Map<String, Object> given = passedThrough();
        Map<String, Object> client = new HashMap<>(given);
        given.forEach((name, value) -> {
            if (name.startsWith(prefix)) {
                client.put(name.substring(prefix.length()), value);
            }
        });
        client.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
        return client;
    }

    public int maxRequestBytes() {
        Object given = clientProperties(StreamsConfig.PRODUCER_PREFIX).get(ProducerConfig.MAX_REQUEST_SIZE_CONFIG);
        return given == null
                ? MAX_REQUEST_BYTES
                : Integer.parseInt(given.toString().strip());
    }

    @JsonIgnore
    @ValidationMethod(message = "kafka.ordersTopic, kafka.sagaTopic and kafka.deadLetterTopic must all differ")
    public boolean isEachTopicItsOwn() {
        return ordersTopic == null
                || (!Objects.equals(sagaTopic, deadLetterTopic)
                        && Collections.disjoint(ordersTopics(), Arrays.asList(sagaTopic, deadLetterTopic)));
    }

    /** Left to the clients, a slip would be reported with the piece of the password at which the parser stumbled. */
    @JsonIgnore
    @ValidationMethod(
            message =
                    "KAFKA_SASL_JAAS_CONFIG (sasl.jaas.config) must read: <login module> required username=\"...\" password=\"...\"; with a backslash before each quote or backslash inside a value")
    public boolean isEachLoginWellFormed() {
        try {
            passedThrough().forEach((name, login) -> {
                if (name.endsWith(SaslConfigs.SASL_JAAS_CONFIG)) {
                    JaasContext.loadClientContext(Map.of(SaslConfigs.SASL_JAAS_CONFIG, new Password(login.toString())));
                }
            });
            return true;
        } catch (IllegalArgumentException malformed) {
            return false;
        }
    }

    @Override
    public String toString() {
        return "KafkaSettings[" + applicationId + "]";
    }
}
