package dev.payonce.kafka.setup;

import dev.payonce.kafka.SetupException;
import java.time.Duration;
import java.util.function.Supplier;

/** Lets a refusal stand only if it lasts. A broker may be a moment behind, and another instance half-way through its start. */
final class SecondLook {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    /** Twice the session after which Kafka gives up on an instance that was killed. */
    private static final int LOOKS_WHILE_RUNNING = 12;

    private SecondLook() {}

    static <T> T at(Supplier<T> attempt) {
        for (int look = 0; ; look++) {
            try {
                return attempt.get();
            } catch (SetupException refusal) {
                if (look >= (refusal instanceof StillRunning ? LOOKS_WHILE_RUNNING : 1)) {
                    throw refusal;
                }
                Cluster.pause(PAUSE);
            }
        }
    }
}
