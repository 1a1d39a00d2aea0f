package dev.payonce.ops.metrics;

import dev.payonce.bank.Breaker;
import dev.payonce.bank.Dispatcher;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hears the bank's answers: it counts and times them, and remembers what went wrong. */
public final class BankWatch implements Dispatcher.Observer {
    private static final Logger LOG = LoggerFactory.getLogger(BankWatch.class);
    private static final double[] BOUNDS_SECONDS = {
        .002, .005, .01, .02, .03, .04, .05, .06, .08, .1, .15, .2, .3, .5, .75, 1, 1.5, 2, 3, 5, 10, 20, 30, 60
    };

    /** A setting that is wrong stays worth telling for this long, however few calls there are. */
    private static final Duration MEMORY = Duration.ofMinutes(1);

    /** Nothing tells PayOnce when a second charge has been put right, so it is told for as long as its alert fires. */
    private static final Duration DUPLICATE_MEMORY = Duration.ofHours(1);

    private record Duplicate(String reference, Instant seenAt) {}

    private final InstantSource clock;
    private final Histogram latency;
    private final CounterDataPoint answered;
    private final CounterDataPoint unknown;
    private final CounterDataPoint notExecuted;
    private final CounterDataPoint throttled;
    private final Counter duplicates;
    private volatile @Nullable Duplicate lastDuplicate;
    private volatile boolean sendWasRefused;
    private volatile String lastCause = "";
    private volatile @Nullable Instant refusedAt;
    private volatile @Nullable Instant openedAt;

    public BankWatch(PrometheusRegistry registry, InstantSource clock) {
        this.clock = clock;
        latency = Histogram.builder()
                .name("payonce_bank_call_seconds")
                .help("Time from a call's leaving to its end")
                .classicOnly()
                .classicUpperBounds(BOUNDS_SECONDS)
                .withoutExemplars()
                .register(registry);
        Counter calls = Counter.builder()
                .name("payonce_bank_calls_total")
                .help("Calls to the bank, by how they ended")
                .labelNames("result")
                .withoutExemplars()
                .register(registry);
        answered = calls.labelValues("answered");
        unknown = calls.labelValues("unknown");
        notExecuted = calls.labelValues("not_executed");
        throttled = calls.labelValues("throttled");
        duplicates = Counter.builder()
                .name("payonce_bank_duplicates_total")
                .help("Look-ups that showed two or more successes under one reference")
                .withoutExemplars()
                .register(registry);
    }

    @Override
    public void answered(BankCall call, BankAnswer answer, long millis) {
        if (answer instanceof BankAnswer.Lapsed) {
            return;
        }
        latency.observe(millis / 1000.0);
        if (answer instanceof BankAnswer.NotExecuted refused) {
            notExecuted.inc();
            lastCause = refused.detail();
            sendWasRefused = call instanceof BankCall.Send;
            refusedAt = clock.instant();
        } else if (answer instanceof BankAnswer.Unknown lost) {
            unknown.inc();
            lastCause = lost.detail();
        } else if (answer instanceof BankAnswer.Throttled) {
            throttled.inc();
            lastCause = "HTTP 429: set BANK_RATE_LIMIT";
        } else {
            answered.inc();
            // A bank that takes no order may still answer look-ups, and replay its errors.
            if (refusedAt != null && (answer instanceof BankAnswer.Entry || !sendWasRefused)) {
                refusedAt = null;
            }
            if (answer instanceof BankAnswer.Found found && found.successes().size() > 1) {
                onDuplicate(call.subject().reference());
            }
        }
    }

    private void onDuplicate(String reference) {
        duplicates.inc();
        Duplicate earlier = lastDuplicate;
        lastDuplicate = new Duplicate(reference, clock.instant());
        if (earlier == null || !earlier.reference().equals(reference)) {
            LOG.error("The bank has moved money more than once under the reference {}", reference);
        }
    }

    /** Logs once when the breaker opens, and once when it has closed again. One thread calls this, now and then. */
    public void follow(Breaker.State breaker) {
        Instant opened = openedAt;
        if (breaker != Breaker.State.CLOSED && opened == null) {
            openedAt = clock.instant();
            LOG.warn("The breaker opened, and payments wait for the bank. Last cause: {}", lastCause);
        } else if (breaker == Breaker.State.CLOSED && opened != null) {
            openedAt = null;
            LOG.info(
                    "The breaker closed after {} s. Last cause: {}",
                    since(opened).toSeconds(),
                    lastCause);
        }
    }

    /** What is wrong with the bank, or with our way to it. */
    public Optional<String> outage(Breaker.State breaker) {
        return Stream.of(unavailability(breaker), duplicate())
                .flatMap(Optional::stream)
                .reduce((first, second) -> first + ". " + second);
    }

    private Optional<String> duplicate() {
        return Optional.ofNullable(lastDuplicate)
                .filter(last -> since(last.seenAt()).compareTo(DUPLICATE_MEMORY) < 0)
                .map(last -> "The bank has moved money more than once under the reference " + last.reference());
    }

    private Optional<String> unavailability(Breaker.State breaker) {
        Instant opened = openedAt;
        Instant refused = refusedAt;
        if (breaker == Breaker.State.RECOVERING) {
            return Optional.of("The bank is recovering from: " + lastCause);
        } else if (breaker == Breaker.State.OPEN) {
            return Optional.of("The bank has been failing for %d s: %s"
                    .formatted(opened == null ? 0 : since(opened).toSeconds(), lastCause));
        }
        return refused != null && since(refused).compareTo(MEMORY) < 0
                ? Optional.of("The bank does not take our calls: " + lastCause)
                : Optional.empty();
    }

    /** The upper bounds of the {@link #latencyCounts}, but for the last, which has none. */
    public static List<Long> boundsMillis() {
        return Arrays.stream(BOUNDS_SECONDS)
                .mapToObj(bound -> Math.round(bound * 1000))
                .toList();
    }

    List<Long> latencyCounts() {
        return latency.collect().getDataPoints().get(0).getClassicBuckets().stream()
                .map(bucket -> bucket.getCount())
                .toList();
    }

    private Duration since(Instant then) {
        return Duration.between(then, clock.instant());
    }
}
