package dev.payonce.kafka.setup;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG;

import com.google.common.base.Splitter;
import dev.payonce.kafka.InternalNames;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a topic is for, and so which of its settings would lose records. */
enum TopicRole {
    /** The changelog of a store that never forgets. */
    STORE("compact", null),
    /** The changelog of the event ids, which are remembered for a while. */
    MEMORY("compact,delete", InternalNames.PROCESSED_EVENTS_MEMORY.toMillis()),
    /** Between two stages. Streams deletes what it has read, and nothing else may. */
    HOP("delete", -1L),
    /** Every record stays. */
    ARCHIVE("delete", -1L),
    /** The latest record of each key stays. The ledger does not depend on it. */
    NOTES("compact", null),
    /** Shared with the saga, whose owners choose how long it keeps records. */
    CHANNEL(null, null);

    private static final String UNLIMITED = "-1";
    private static final String KAFKAS_MESSAGE_BYTES = "1048588";
    private static final int LEAST_INTERNAL_MESSAGE_BYTES = 64 << 10;
    private static final int LEAST_MESSAGE_BYTES = 4 << 10;

    private final @Nullable String cleanupPolicy;
    private final @Nullable Long retentionMillis;

    TopicRole(@Nullable String cleanupPolicy, @Nullable Long retentionMillis) {
        this.cleanupPolicy = cleanupPolicy;
        this.retentionMillis = retentionMillis;
    }

    boolean isInternal() {
        return this == STORE || this == MEMORY || this == HOP;
    }

    /** The settings that decide what a topic keeps. */
    Map<String, String> retention() {
        Map<String, String> settings = new TreeMap<>();
        if (cleanupPolicy != null) {
            settings.put(CLEANUP_POLICY_CONFIG, cleanupPolicy);
        }
        if (retentionMillis != null) {
            settings.put(RETENTION_MS_CONFIG, retentionMillis.toString());
            settings.put(RETENTION_BYTES_CONFIG, UNLIMITED);
        }
        return settings;
    }

    /** The values to set, in place of those that are unsafe. A setting that the broker does not report is passed over. */
    Map<String, String> corrections(Map<String, String> actual, int replicas) {
        Map<String, String> corrections = retention();
        corrections.entrySet().removeIf(wanted -> {
            String found = actual.get(wanted.getKey());
            return found == null || isAsGood(wanted.getKey(), found, wanted.getValue());
        });
        if (this == MEMORY && "compact".equals(actual.get(CLEANUP_POLICY_CONFIG))) {
            // Nothing expires there, and the store deletes its old entries itself.
            corrections.clear();
        }
        if (replicas > 1 && Boolean.parseBoolean(actual.get(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG))) {
            corrections.put(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false");
        }
        if (messageBytesIn(actual) < (isInternal() ? LEAST_INTERNAL_MESSAGE_BYTES : LEAST_MESSAGE_BYTES)) {
            corrections.put(MAX_MESSAGE_BYTES_CONFIG, KAFKAS_MESSAGE_BYTES);
        }
        return corrections;
    }

    static int messageBytesIn(Map<String, String> settings) {
        return Integer.parseInt(settings.getOrDefault(MAX_MESSAGE_BYTES_CONFIG, KAFKAS_MESSAGE_BYTES));
    }

    private static boolean isAsGood(String name, String found, String wanted) {
        if (name.equals(CLEANUP_POLICY_CONFIG)) {
            return items(found).equals(items(wanted));
        }
        long limit = Long.parseLong(found);
        return limit < 0 || limit == Long.MAX_VALUE || (!wanted.equals(UNLIMITED) && limit >= Long.parseLong(wanted));
    }

    private static Set<String> items(String list) {
        return Set.copyOf(Splitter.on(',').trimResults().splitToList(list));
    }
}
