package dev.payonce.ops.health;

import static org.apache.kafka.streams.KafkaStreams.State.ERROR;
import static org.apache.kafka.streams.KafkaStreams.State.REBALANCING;
import static org.apache.kafka.streams.KafkaStreams.State.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.health.HealthCheck;
import dev.payonce.runtime.InstanceStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.streams.KafkaStreams;
import org.junit.jupiter.api.Test;

class HealthTest {
    private String waitingFor;
    private KafkaStreams.State state = RUNNING;
    private Duration sinceRunning = Duration.ZERO;
    private Duration sincePoll = Duration.ZERO;
    private int partitions = 4;
    private InstanceStatus.Restore restore = new InstanceStatus.Restore(0, 0);
    private List<Duration> deaths = List.of();
    private String kafkaOutage;

    @Test
    void waitingToStartIsAliveButNotReady() {
        waitingFor = "Waiting for Kafka";
        assertHealth(true, false, "Waiting for Kafka");
    }

    @Test
    void theFirstRebalanceIsNotReady() {
        state = REBALANCING;
        sinceRunning = null;
        assertHealth(true, false, "Rebalancing");
    }

    @Test
    void aLaterRebalanceIsReadyUntilItDragsOn() {
        state = REBALANCING;
        sinceRunning = Duration.ofSeconds(3);
        assertHealth(true, true, "Rebalancing");
        sinceRunning = Duration.ofSeconds(20);
        assertHealth(true, false, "Rebalancing");
    }

    @Test
    void aLongRestoreShowsItsProgressAndIsReadyOnlyWhileOtherPartitionsRun() {
        state = REBALANCING;
        sinceRunning = Duration.ofHours(1);
        restore = new InstanceStatus.Restore(250, 1000);
        assertHealth(true, true, "25% (250 of 1000 records)");
        partitions = 0;
        assertHealth(true, false, "25% (250 of 1000 records)");
    }

    @Test
    void oneDeathIsRedForAWhileAndNoReasonToRestart() {
        deaths = List.of(Duration.ofSeconds(2));
        assertHealth(true, false, "disk 100% full");
        deaths = List.of(Duration.ofSeconds(40));
        assertHealth(true, true, "Runs 4 partitions");
    }

    @Test
    void threadsThatKeepDyingAreAReasonToRestartUnlessKafkaIsGone() {
        deaths = List.of(Duration.ofSeconds(1), Duration.ofSeconds(30), Duration.ofSeconds(60));
        assertHealth(false, false, "disk 100% full");
        kafkaOutage = "gone";
        assertHealth(true, false, "disk 100% full");
    }

    @Test
    void aBlockedThreadIsFirstNotReadyAndThenNotAlive() {
        sincePoll = Duration.ofSeconds(29);
        assertHealth(true, false, "blocked for 29 s");
        sincePoll = Duration.ofMinutes(6);
        assertHealth(false, false, "blocked");
    }

    @Test
    void streamsThatGaveUpAreNotAlive() {
        state = ERROR;
        assertHealth(false, false, "ERROR");
    }

    private void assertHealth(boolean alive, boolean ready, String message) {
        InstanceStatus condition = new InstanceStatus(
                waitingFor,
                state,
                sinceRunning,
                sincePoll,
                partitions,
                restore,
                0,
                new InstanceStatus.Deaths(deaths.size(), deaths, "disk 100% full"));
        HealthCheck.Result liveness =
                new LivenessCheck(() -> condition, () -> Optional.ofNullable(kafkaOutage)).execute();
        HealthCheck.Result processing = new ProcessingCheck(() -> condition).execute();
        assertThat(liveness.getError()).isNull();
        assertThat(liveness.isHealthy()).as("alive").isEqualTo(alive);
        assertThat(processing.isHealthy()).as("ready").isEqualTo(ready);
        assertThat(processing.getMessage()).contains(message);
    }
}
