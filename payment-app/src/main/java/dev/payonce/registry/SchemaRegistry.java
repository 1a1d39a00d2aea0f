package dev.payonce.registry;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Schemas by id, cached, and fetched on a thread of their own so that an outage holds up no caller. Thread-safe. */
public final class SchemaRegistry implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SchemaRegistry.class);
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);
    private static final int MAX_FETCHES = 100;

    private final RegistrySettings settings;
    private final RegistryApi api;
    private final Map<SchemaId, SchemaLookup> found = new ConcurrentHashMap<>();
    /** A denial expires, so that a replay finds a schema that was restored meanwhile. */
    private final Cache<SchemaId, SchemaLookup> denied = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofSeconds(10))
            .build();

    private final Map<SchemaId, Fetch> fetches = new ConcurrentHashMap<>();
    private final ScheduledExecutorService fetcher = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "schema-registry");
        thread.setDaemon(true);
        return thread;
    });

    /** Waiting takes a third of the time at most, so that many new ids in a row cannot outlast a transaction. */
    private volatile long patientAgainAt = System.nanoTime() - PATIENCE.toNanos();

    public SchemaRegistry(RegistrySettings settings) {
        this.settings = settings;
        this.api = new RegistryApi(settings);
    }

    public RegistrySettings settings() {
        return settings;
    }

    /** Waits briefly for a schema that is new to us, unless the registry is already known to be failing or slow. */
    public SchemaLookup lookup(SchemaId id) {
        SchemaLookup known = known(id);
        if (known instanceof SchemaLookup.Pending && fetches.size() < MAX_FETCHES && !fetcher.isShutdown()) {
            boolean patient = outage().isEmpty() && System.nanoTime() - patientAgainAt >= 0;
            Fetch fresh = new Fetch();
            Fetch running = fetches.putIfAbsent(id, fresh);
            if (running == null) {
                fetcher.execute(() -> attempt(id, fresh));
            }
            if (patient) {
                long start = System.nanoTime();
                requireNonNullElse(running, fresh).waitBriefly();
                patientAgainAt = Math.max(patientAgainAt, start - PATIENCE.toNanos()) + 3 * (System.nanoTime() - start);
            }
            return known(id);
        }
        return known;
    }

    /** Blocks, and throws while the registry is away. */
    public SchemaId.Numbered register(String subject, Schema schema) {
        try {
            return api.register(subject, schema);
        } catch (IOException e) {
            throw new UncheckedIOException(describe(e), e);
        }
    }

    /** Why the registry cannot be reached, if a fetch is failing. */
    public Optional<String> outage() {
        return fetches.values().stream()
                .map(fetch -> fetch.failure)
                .filter(Objects::nonNull)
                .findFirst();
    }

    @Override
    public void close() {
        fetcher.shutdownNow();
    }

    private SchemaLookup known(SchemaId id) {
        SchemaLookup schema = found.get(id);
        return schema != null ? schema : requireNonNullElse(denied.getIfPresent(id), new SchemaLookup.Pending());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // An attempt handles its own failure.
    private void attempt(SchemaId id, Fetch fetch) {
        try {
            SchemaLookup answer = api.fetch(id);
            (answer instanceof SchemaLookup.Denied ? denied.asMap() : found).put(id, answer);
            fetches.remove(id);
        } catch (IOException | RuntimeException e) {
            if (outage().isEmpty()) {
                LOG.warn("{}. Records that need it wait.", describe(e));
            }
            fetch.failure = describe(e);
            // The more ids wait, the rarer each one's turn: a registry that is down sees few calls.
            fetcher.schedule(
                    () -> attempt(id, fetch),
                    RETRY_PAUSE.toMillis() * Math.min(fetches.size(), 20),
                    TimeUnit.MILLISECONDS);
        } finally {
            fetch.attempted.countDown();
        }
    }

    private String describe(Exception failure) {
        return "The schema registry at " + settings.url() + " cannot be used: " + failure;
    }

    private final class Fetch {
        final CountDownLatch attempted = new CountDownLatch(1);
        volatile @Nullable String failure;

        void waitBriefly() {
            try {
                if (!attempted.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                    failure = describe(new TimeoutException("no answer in " + PATIENCE.toSeconds() + " s"));
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
