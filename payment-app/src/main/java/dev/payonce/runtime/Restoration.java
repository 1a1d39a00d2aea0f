package dev.payonce.runtime;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.StandbyUpdateListener;
import org.apache.kafka.streams.processor.StateRestoreListener;
import org.apache.kafka.streams.processor.TaskId;

/** Follows how far the stores have been read back from their changelogs. */
final class Restoration implements StateRestoreListener, StandbyUpdateListener {
    private record Span(long start, long at, long end) {
        Span reached(long offset) {
            return new Span(start, Math.min(offset, end), end);
        }
    }

    private final Map<TopicPartition, Span> active = new ConcurrentHashMap<>();
    private final Map<TopicPartition, Long> standbyLags = new ConcurrentHashMap<>();

    InstanceStatus.Restore progress() {
        List<Span> spans = List.copyOf(active.values());
        return new InstanceStatus.Restore(
                spans.stream().mapToLong(span -> span.at() - span.start()).sum(),
                spans.stream().mapToLong(span -> span.end() - span.start()).sum());
    }

    long standbyLag() {
        return standbyLags.values().stream().mapToLong(Long::longValue).sum();
    }

    void finish() {
        active.clear();
    }

    @Override
    public void onRestoreStart(TopicPartition changelog, String store, long start, long end) {
        active.put(changelog, new Span(start, start, Math.max(start, end)));
    }

    @Override
    public void onBatchRestored(TopicPartition changelog, String store, long offset, long count) {
        active.computeIfPresent(changelog, (same, span) -> span.reached(offset));
    }

    @Override
    public void onRestoreEnd(TopicPartition changelog, String store, long count) {
        active.computeIfPresent(changelog, (same, span) -> span.reached(span.end()));
    }

    @Override
    public void onRestoreSuspended(TopicPartition changelog, String store, long count) {
        active.remove(changelog);
    }

    @Override
    public void onUpdateStart(TopicPartition changelog, String store, long start) {}

    @Override
    public void onBatchLoaded(TopicPartition changelog, String store, TaskId task, long offset, long count, long end) {
        standbyLags.put(changelog, Math.max(0, end - offset));
    }

    @Override
    public void onUpdateSuspended(TopicPartition changelog, String store, long offset, long end, SuspendReason reason) {
        standbyLags.remove(changelog);
    }
}
