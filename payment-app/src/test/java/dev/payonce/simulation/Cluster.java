package dev.payonce.simulation;

import static dev.payonce.simulation.World.MOMENT;
import static dev.payonce.simulation.World.TIMEOUT;

import dev.payonce.bank.Dispatcher;
import dev.payonce.format.Envelope;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Payment;
import dev.payonce.payment.Transfer;
import dev.payonce.topology.stage.Routing;
import java.util.ArrayList;
import java.util.List;

/** The two repartition topics, the processes that work on them, and who owns what. */
final class Cluster {
    private final World world;
    private final Network network;
    private final Dispatcher.Budget budget;
    private final List<Partition> byEventId = new ArrayList<>();
    private final List<Partition> byOrderId = new ArrayList<>();
    private final List<Instance> instances = new ArrayList<>();

    Cluster(World world, Network network, Judge judge, Orchestrator orchestrator) {
        this.world = world;
        this.network = network;
        int partitions = world.dice.oneOf(1, 2);
        this.budget = new Dispatcher.Budget(
                world.dice.oneOf(1, 2, 64), world.dice.oneOf(0, 0, 0, 4), partitions, world.terms.timeout());
        for (int i = 0; i < partitions; i++) {
            byEventId.add(new Partition("events" + i, (on, of) -> new DeduplicationTask(world, this, judge, on, of)));
            byOrderId.add(
                    new Partition("ledger" + i, (on, of) -> new LedgerTask(world, this, judge, orchestrator, on, of)));
        }
        byEventId.forEach(this::assign);
        byOrderId.forEach(this::assign);
    }

    void route(LedgerInput input) {
        Envelope envelope = Envelope.of(input);
        String id = Routing.deduplicationKey(envelope);
        (id == null ? partitionOf(input.orderId(), byOrderId) : partitionOf(id, byEventId)).append(envelope);
    }

    void toLedger(LedgerInput input) {
        partitionOf(input.orderId(), byOrderId).append(Envelope.of(input));
    }

    /** What the API would show. */
    Payment committed(String orderId) {
        Partition partition = partitionOf(orderId, byOrderId);
        return new ModelPaymentStore(new ModelStore(partition.changelog), new ModelStore(partition.dueChangelog))
                .get(orderId);
    }

    /** Gives the means to stop every instance, and start again with nothing but the payments as they are now. */
    Runnable mirror() {
        List<Runnable> copies = byOrderId.stream().map(Partition::mirror).toList();
        return () -> {
            instances.forEach(Instance::crash);
            byEventId.forEach(Partition::makeAnew);
            byOrderId.forEach(Partition::makeAnew);
            copies.forEach(Runnable::run);
        };
    }

    /** Its successor takes over at once. */
    void freezeOwnerOf(String orderId) {
        Task owner = partitionOf(orderId, byOrderId).owner;
        if (owner != null && owner.instance.isRunning()) {
            owner.instance.pause(3 * TIMEOUT + world.dice.below((int) world.terms.keyLifetime() / 2));
            List.copyOf(owner.instance.tasks).forEach(this::depose);
            owner.cutOffUntil(world.now() + 2 * world.terms.keyLifetime());
        }
    }

    boolean hasAnythingDue() {
        return byOrderId.stream().anyMatch(partition -> !partition.dueChangelog.isEmpty());
    }

    void sawSend(Instance sender, String orderId) {
        Task owner = partitionOf(orderId, byOrderId).owner;
        if (owner != null && owner.instance != sender) {
            world.saw(Sight.ZOMBIE_SEND);
        }
        committed(orderId).transfer().map(Transfer::window).ifPresent(window -> {
            if (window.kind() != Transfer.Window.Kind.FIRST) {
                world.saw(Sight.SEND_IN_RENEWED_WINDOW);
            }
            if (!sender.terms.equals(window.terms())) {
                world.saw(window.terms() == null ? Sight.WINDOW_WITHOUT_TERMS : Sight.SEND_UNDER_OTHER_TERMS);
            }
        });
    }

    /** Strikes just after a task's turn or a moment later, so before its calls leave, or its commit, or after. */
    void mayDisturb(Task task) {
        Instance instance = task.instance;
        if (world.strikes(Fault.CRASH)) {
            instance.after(world.dice.upTo(2 * MOMENT), instance::crash);
        } else if (world.strikes(Fault.PAUSE)) {
            instance.pause(world.dice.upTo(world.dice.chance(0.5) ? 4 * TIMEOUT : 2 * world.terms.keyLifetime()));
            instance.tasks.forEach(paused -> world.after(world.dice.upTo(TIMEOUT), () -> depose(paused)));
        } else if (world.strikes(Fault.CUT_OFF)) {
            depose(task);
        } else if (task.isOwner() && world.strikes(Fault.HAND_OVER)) {
            task.commit();
            task.close();
        }
    }

    void orphaned(Partition partition) {
        partition.owner = null;
        long lifetime = world.terms.keyLifetime();
        long downtime = world.dice.upTo(world.strikes(Fault.LONG_DOWNTIME) ? 3 * lifetime : TIMEOUT);
        if (downtime > lifetime) {
            world.saw(Sight.DOWN_LONGER_THAN_KEYS_LIVE);
        }
        world.after(downtime, () -> assign(partition));
    }

    private void depose(Task task) {
        if (task.isOwner()) {
            assign(task.partition);
            task.deposed();
        }
    }

    private void assign(Partition partition) {
        Instance instance = instances.isEmpty() ? null : instances.get(world.dice.below(instances.size()));
        if (instance == null || !mayTake(instance, partition) || world.dice.chance(0.2)) {
            instance = new Instance("app" + instances.size(), world, this, network, budget);
            instances.add(instance);
        }
        Task task = partition.newTask.apply(instance, partition);
        partition.owner = task;
        partition.readers.add(task);
        instance.tasks.add(task);
        world.note(() -> task + " is assigned");
        task.wakeSoon();
    }

    private static boolean mayTake(Instance instance, Partition partition) {
        return instance.isRunning() && instance.tasks.stream().noneMatch(task -> task.partition == partition);
    }

    private static Partition partitionOf(String key, List<Partition> topic) {
        return topic.get(Math.floorMod(key.hashCode(), topic.size()));
    }
}
