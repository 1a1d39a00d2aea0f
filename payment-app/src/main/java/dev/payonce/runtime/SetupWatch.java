package dev.payonce.runtime;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.payonce.kafka.SetupException;
import dev.payonce.kafka.setup.ClusterSetup;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds a running instance to its {@link ClusterSetup}, and keeps what is wrong with the topics for the health check. */
final class SetupWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SetupWatch.class);
    private static final Duration RETRY = Duration.ofMillis(200);

    private final ClusterSetup setup;
    private final Consumer<String> halt;
    private volatile List<String> findings = List.of();
    private volatile boolean closed;

    /** {@code halt} is told why the instance must stop, and does not return. */
    SetupWatch(ClusterSetup setup, Consumer<String> halt) {
        this.setup = setup;
        this.halt = halt;
    }

    void verify() {
        answered(setup::verify);
    }

    /**
     * For a stream thread that has just joined the group, before it processes anything. Streams makes a missing topic anew
     * in a rebalance, and an instance with other settings comes in by one, so neither can go unseen.
     */
    void verifyOrWait() {
        while (!answered(setup::verify)) {
            if (closed) {
                throw new InterruptException("The instance is stopping");
            }
            Uninterruptibles.sleepUninterruptibly(RETRY);
        }
    }

    void audit() {
        answered(() -> {
            List<String> now = setup.audit();
            now.stream().filter(finding -> !findings.contains(finding)).forEach(LOG::warn);
            findings = now;
        });
    }

    Optional<String> findings() {
        return Optional.of(String.join(" ", findings)).filter(text -> !text.isEmpty());
    }

    Optional<String> doubt() {
        return setup.doubt();
    }

    @Override
    public void close() {
        closed = true;
        setup.close();
    }

    private boolean answered(Runnable check) {
        try {
            check.run();
            return true;
        } catch (SetupException refusal) {
            halt.accept(String.valueOf(refusal.getMessage()));
        } catch (KafkaException outage) {
            LOG.debug("Cannot check the ledger's topics now: {}", outage.getMessage());
        }
        return false;
    }
}
