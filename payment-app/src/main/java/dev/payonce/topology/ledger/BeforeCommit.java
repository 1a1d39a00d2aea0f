package dev.payonce.topology.ledger;

import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.internals.CacheFlushListener;
import org.apache.kafka.streams.state.internals.CachedStateStore;

/**
 * Runs an action inside each transaction, just before it commits. Streams has no public hook there, but it flushes
 * every caching store at that point, so this poses as one. {@link CommitHookProbe} stops a start if Streams no longer does.
 */
public class BeforeCommit implements StateStore, CachedStateStore<Void, Void> {
    public static final String NAME = "before-commit";

    private Runnable action = () -> {};
    private volatile boolean open;

    void run(Runnable next) {
        action = next;
    }

    @Override
    public void flushCache() {
        action.run();
    }

    @Override
    public void clearCache() {}

    @Override
    public boolean setFlushListener(CacheFlushListener<Void, Void> listener, boolean sendOldValues) {
        return false;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void init(StateStoreContext context, StateStore root) {
        context.register(root, (key, value) -> {});
        open = true;
    }

    @Override
    public void close() {
        action = () -> {};
        open = false;
    }

    @Override
    public boolean persistent() {
        return false;
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    /** It holds nothing, so there is nothing to cache or log. */
    public record Builder(Supplier<BeforeCommit> hooks) implements StoreBuilder<BeforeCommit> {
        @Override
        public BeforeCommit build() {
            return hooks.get();
        }

        @Override
        public String name() {
            return NAME;
        }

        @Override
        public boolean loggingEnabled() {
            return false;
        }

        @Override
        public Map<String, String> logConfig() {
            return Map.of();
        }

        @Override
        public Builder withCachingEnabled() {
            return this;
        }

        @Override
        public Builder withCachingDisabled() {
            return this;
        }

        @Override
        public Builder withLoggingEnabled(Map<String, String> config) {
            return this;
        }

        @Override
        public Builder withLoggingDisabled() {
            return this;
        }
    }
}
