package dev.payonce.topology.intake;

import dev.payonce.format.RecordPointer;
import dev.payonce.registry.SchemaId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * The references in the {@code parked-records} store, walked in passes, a bounded step at a time. A pass begins only
 * when it may find something to read, so any number of them can wait out an outage at no cost.
 */
final class ParkedRecords {
    static final int STEP = 1_000;
    private static final int MAX_WATCHED_SCHEMAS = 100;
    private static final long CHECK_INTERVAL_MILLIS = 100;
    private static final long RETRY_MILLIS = 2_000;
    private static final Bytes FIRST_KEY = Bytes.wrap(new byte[1]);

    private final KeyValueStore<Bytes, byte[]> store;
    private final Predicate<SchemaId> isAwaited;
    /** A schema stays here for a whole pass, so that its records leave in their order. */
    private final Set<SchemaId> awaited = new HashSet<>();
    /** Null between passes. */
    private @Nullable Bytes cursor;

    private boolean passWanted = true;
    private long nextCheckAt;

    ParkedRecords(KeyValueStore<Bytes, byte[]> store, Predicate<SchemaId> isAwaited) {
        this.store = store;
        this.isAwaited = isAwaited;
    }

    void put(RecordPointer pointer) {
        store.put(Bytes.wrap(pointer.key()), pointer.toBytes());
        passWanted |= !awaited.contains(pointer.awaited());
    }

    void remove(RecordPointer pointer) {
        store.put(Bytes.wrap(pointer.key()), null);
    }

    boolean isInPass() {
        return cursor != null;
    }

    /** The next step's references that are worth reading, all of one partition. Often none. */
    List<RecordPointer> nextReady(long now) {
        List<RecordPointer> ready = new ArrayList<>();
        if (cursor == null && !beginPass(now)) {
            return ready;
        }
        try (KeyValueIterator<Bytes, byte[]> entries = store.range(cursor, null)) {
            for (int seen = 0; seen < STEP && entries.hasNext(); seen++) {
                RecordPointer pointer = RecordPointer.read(entries.next().value);
                if (!ready.isEmpty() && !pointer.partition().equals(ready.get(0).partition())) {
                    break;
                }
                continueAfter(pointer);
                if (!waits(pointer)) {
                    ready.add(pointer);
                }
            }
            if (ready.isEmpty() && !entries.hasNext()) {
                cursor = null;
            }
        }
        return ready;
    }

    void continueAfter(RecordPointer pointer) {
        cursor = Bytes.wrap(pointer.keyAt(pointer.offset() + 1));
    }

    /** Leaves the rest of a partition that cannot be read to a later pass, so that it holds up no other. */
    void skipPartitionOf(RecordPointer pointer, long now) {
        cursor = Bytes.wrap(pointer.keyAt(Long.MAX_VALUE));
        passWanted = true;
        nextCheckAt = now + RETRY_MILLIS;
    }

    private boolean beginPass(long now) {
        if (now < nextCheckAt) {
            return false;
        }
        nextCheckAt = now + CHECK_INTERVAL_MILLIS;
        if (!passWanted && awaited.stream().allMatch(isAwaited)) {
            return false;
        }
        passWanted = false;
        awaited.clear();
        cursor = FIRST_KEY;
        return true;
    }

    private boolean waits(RecordPointer pointer) {
        SchemaId schema = pointer.awaited();
        if (schema == null || !(awaited.contains(schema) || isAwaited.test(schema))) {
            return false;
        }
        if (awaited.size() < MAX_WATCHED_SCHEMAS) {
            awaited.add(schema);
        }
        return true;
    }
}
