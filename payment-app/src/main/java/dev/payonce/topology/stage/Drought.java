package dev.payonce.topology.stage;

import dev.payonce.payment.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * Notices that records arrive and none is ours. Other types and refusals are normal between orders, so they count only
 * if no order event has come for {@link #PATIENCE}, or none at all. The next order event ends it. Thread-safe.
 */
public final class Drought {
    public static final Duration PATIENCE = Duration.ofHours(1);

    /** What has come instead of order events: the types that were skipped, and the reasons of the dead letters. */
    public record Instead(List<String> types, List<String> refusals) {}

    private final Set<String> types = new ConcurrentSkipListSet<>();
    private final Set<String> refusals = new ConcurrentSkipListSet<>();
    private volatile long beginsAt = Long.MIN_VALUE;

    public Optional<Instead> instead() {
        Instead seen = new Instead(List.copyOf(types), List.copyOf(refusals));
        return seen.types().isEmpty() && seen.refusals().isEmpty() ? Optional.empty() : Optional.of(seen);
    }

    void event(long now) {
        beginsAt = now + PATIENCE.toMillis();
        if (!types.isEmpty() || !refusals.isEmpty()) {
            forget();
        }
    }

    void skipped(String type, long now) {
        note(types, type, now);
    }

    void refused(Refusal.Reason reason, long now) {
        note(refusals, reason.code(), now);
    }

    private void note(Set<String> names, String name, long now) {
        // The second look is for an event that another thread has met meanwhile.
        if (now >= beginsAt && names.add(name) && now < beginsAt) {
            forget();
        }
    }

    private void forget() {
        types.clear();
        refusals.clear();
    }
}
