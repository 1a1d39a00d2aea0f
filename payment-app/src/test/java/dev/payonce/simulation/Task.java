package dev.payonce.simulation;

import static dev.payonce.simulation.World.MOMENT;
import static dev.payonce.simulation.World.TIMEOUT;

import dev.payonce.format.Envelope;
import dev.payonce.format.EnvelopeFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import org.apache.kafka.common.utils.Bytes;

/** A Streams task with a transaction of its own: it reads a few records, ticks, and now and then commits. */
abstract class Task {
    static final long NEVER = Long.MAX_VALUE;

    final World world;
    final Cluster cluster;
    final Instance instance;
    final Partition partition;

    private final List<ModelStore> stores = new ArrayList<>();
    private final List<Runnable> output = new ArrayList<>();
    private int position;
    private boolean hasConsumed;
    private boolean closed;
    private long turnAt = NEVER;
    private long commitAt = NEVER;
    private long readsFrom;

    Task(World world, Cluster cluster, Instance instance, Partition partition) {
        this.world = world;
        this.cluster = cluster;
        this.instance = instance;
        this.partition = partition;
        this.position = partition.offset;
    }

    abstract void handle(Envelope envelope);

    /** Returns how soon it wants another turn. */
    long tick() {
        return NEVER;
    }

    void beforeCommit() {}

    void onClose() {}

    final ModelStore open(NavigableMap<Bytes, byte[]> changelog) {
        ModelStore store = new ModelStore(changelog);
        stores.add(store);
        return store;
    }

    /** Nobody sees it unless the transaction commits. */
    final void write(Runnable record) {
        output.add(record);
    }

    final boolean isOwner() {
        return partition.owner == this;
    }

    final void wakeSoon() {
        wakeAt(world.now() + world.dice.upTo(MOMENT));
    }

    /** Another has the partition now. This one works on until a commit fails or, at last, it is told. */
    final void deposed() {
        long unaware = instance.pausedFor() + world.dice.upTo(2 * world.terms.keyLifetime());
        if (world.dice.chance(0.5)) {
            commitAt = world.now() + unaware;
        }
        if (world.strikes(Fault.OLD_OWNER_READS_NO_MORE)) {
            cutOffUntil(world.now() + unaware + MOMENT);
        }
        instance.after(unaware + MOMENT, this::close);
    }

    /** It neither reads nor commits. */
    final void cutOffUntil(long time) {
        readsFrom = time;
        commitAt = time;
    }

    final void close() {
        if (!closed) {
            closed = true;
            if (hasUncommitted()) {
                world.saw(Sight.ROLL_BACK);
            }
            partition.readers.remove(this);
            instance.tasks.remove(this);
            onClose();
            if (isOwner()) {
                cluster.orphaned(partition);
            }
        }
    }

    /** Kafka checks who is committing only by the offsets, so a task that never consumed is never refused. */
    final void commit() {
        commitAt = NEVER;
        beforeCommit();
        if (!isOwner() && hasConsumed) {
            world.saw(Sight.ZOMBIE_FENCED);
            close();
            return;
        } else if (!isOwner()) {
            world.saw(Sight.ZOMBIE_COMMIT_UNFENCED);
        } else {
            partition.offset = position;
        }
        world.note(() -> this + " commits");
        stores.forEach(ModelStore::commit);
        output.forEach(Runnable::run);
        output.clear();
    }

    private void wakeAt(long at) {
        if (at < turnAt) {
            turnAt = at;
            instance.after(at - world.now(), () -> {
                if (turnAt == at && !closed) {
                    turnAt = NEVER;
                    turn();
                }
            });
        }
    }

    private void turn() {
        if (world.now() >= commitAt) {
            commit();
        }
        if (!closed) {
            work();
            cluster.mayDisturb(this);
        }
    }

    private void work() {
        long now = world.now();
        if (position < partition.records.size() && now >= readsFrom && world.strikes(Fault.SLOW_READ)) {
            readsFrom = now + world.dice.upTo(world.terms.keyLifetime());
        }
        int end = now < readsFrom ? position : Math.min(partition.records.size(), position + 1 + world.dice.below(3));
        boolean read = position < end;
        while (position < end) {
            Envelope envelope = EnvelopeFormat.read(partition.records.get(position++));
            world.note(() -> this + " reads " + envelope.input());
            hasConsumed = true;
            handle(envelope);
        }
        long idle = tick();
        if (commitAt == NEVER && (read || hasUncommitted())) {
            commitAt = now + world.dice.upTo(world.strikes(Fault.SLOW_COMMIT) ? 8 * TIMEOUT : 2 * MOMENT);
        }
        long nextRead = position < partition.records.size() ? Math.max(readsFrom, now + 1) : NEVER;
        wakeAt(Math.min(Math.min(commitAt, nextRead), idle == NEVER ? NEVER : now + idle));
    }

    private boolean hasUncommitted() {
        boolean any = !output.isEmpty();
        for (ModelStore store : stores) {
            any |= store.hasUncommitted();
        }
        return any;
    }

    @Override
    public final String toString() {
        return instance + "/" + partition.name + (isOwner() ? "" : " (deposed)");
    }
}
