package dev.payonce.runtime;

import java.time.Duration;
import java.util.List;
import org.apache.kafka.streams.KafkaStreams;
import org.jspecify.annotations.Nullable;

/**
 * How this instance's processing stands.
 *
 * @param waitingFor what start-up is waiting for; null once Streams has been started
 * @param sinceRunning zero while Streams is running, and null if it never has
 * @param sincePoll how long the slowest stream thread has not asked for records
 * @param partitions how many of the ledger's run here
 * @param standbyLag records by which this instance's standby copies are behind
 */
public record InstanceStatus(
        @Nullable String waitingFor,
        KafkaStreams.State state,
        @Nullable Duration sinceRunning,
        Duration sincePoll,
        int partitions,
        Restore restore,
        long standbyLag,
        Deaths deaths) {

    /** In offsets of the changelogs. */
    public record Restore(long done, long total) {
        public long remaining() {
            return total - done;
        }
    }

    /**
     * Stream threads that died and were replaced.
     *
     * @param ages how long ago the latest few died, the newest first
     */
    public record Deaths(long total, List<Duration> ages, String lastCause) {
        public long within(Duration period) {
            return ages.stream().filter(age -> age.compareTo(period) < 0).count();
        }
    }
}
