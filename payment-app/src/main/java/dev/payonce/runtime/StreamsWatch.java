package dev.payonce.runtime;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens to Streams, replaces its dead threads, and tells its {@link InstanceStatus}. */
final class StreamsWatch {
    private static final Logger LOG = LoggerFactory.getLogger(StreamsWatch.class);
    private static final int DEATHS_KEPT = 10;
    private static final int LONGEST_CAUSE = 300;

    private final InstantSource clock;
    private final Restoration restoration = new Restoration();
    private final Deque<Instant> deaths = new ArrayDeque<>();
    private KafkaStreams.State state = KafkaStreams.State.CREATED;
    private @Nullable Instant ranUntil;
    private long deathCount;
    private String lastCause = "";

    StreamsWatch(InstantSource clock) {
        this.clock = clock;
    }

    void listenTo(KafkaStreams streams) {
        streams.setUncaughtExceptionHandler(this::died);
        streams.setStateListener(this::changed);
        streams.setGlobalStateRestoreListener(restoration);
        streams.setStandbyUpdateListener(restoration);
    }

    synchronized InstanceStatus status(@Nullable String waitingFor, Duration sincePoll, int partitions) {
        Instant now = clock.instant();
        Instant lastRunning = state == KafkaStreams.State.RUNNING ? now : ranUntil;
        return new InstanceStatus(
                waitingFor,
                state,
                lastRunning == null ? null : Duration.between(lastRunning, now),
                sincePoll,
                partitions,
                restoration.progress(),
                restoration.standbyLag(),
                new InstanceStatus.Deaths(
                        deathCount,
                        deaths.stream()
                                .map(death -> Duration.between(death, now))
                                .toList(),
                        lastCause));
    }

    static Duration sincePoll(KafkaStreams streams) {
        return Duration.ofSeconds(streams.metrics().values().stream()
                .filter(metric -> metric.metricName().name().equals("last-poll-seconds-ago"))
                .filter(metric -> !metric.metricName()
                        .tags()
                        .getOrDefault("client-id", "")
                        .endsWith("restore-consumer"))
                .mapToLong(metric -> ((Number) metric.metricValue()).longValue())
                .reduce(0, Math::max));
    }

    private synchronized void changed(KafkaStreams.State next, KafkaStreams.State before) {
        LOG.info("Streams is {}", next);
        state = next;
        if (before == KafkaStreams.State.RUNNING) {
            ranUntil = clock.instant();
        } else if (next == KafkaStreams.State.RUNNING) {
            restoration.finish();
        }
    }

    private synchronized StreamThreadExceptionResponse died(Throwable failure) {
        LOG.error("A stream thread died, and is replaced", failure);
        deathCount++;
        lastCause = Ascii.truncate(Throwables.getRootCause(failure).toString(), LONGEST_CAUSE, "…");
        deaths.addFirst(clock.instant());
        if (deaths.size() > DEATHS_KEPT) {
            deaths.removeLast();
        }
        return StreamThreadExceptionResponse.REPLACE_THREAD;
    }
}
