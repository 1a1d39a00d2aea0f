package dev.payonce.sandbox.faultrun;

import dev.payonce.sandbox.bank.Knob;
import dev.payonce.sandbox.kafka.BrokerProcess;
import dev.payonce.sandbox.process.ChildProcess;
import java.util.List;
import java.util.random.RandomGenerator;

/** What can go wrong. */
enum Fault {
    KILL_INSTANCE,
    WIPE_INSTANCE,
    PAUSE_INSTANCE,
    ADD_INSTANCE,
    REMOVE_INSTANCE,
    KILL_BROKER,
    PAUSE_BROKER,
    KILL_CONNECT,
    PAUSE_CONNECT,
    BANK_OUTAGE,
    REGISTRY_OUTAGE;

    private static final List<Integer> OUTAGES = List.of(401, 429, 503);

    /** Whether it can keep an instance from Kafka for longer than a transaction may last. */
    boolean cutsOffFromKafka() {
        return this == PAUSE_INSTANCE || this == KILL_BROKER || this == PAUSE_BROKER;
    }

    /** Returns the repair. */
    Runnable strike(Cluster cluster, RandomGenerator random) {
        Fleet.Member instance = cluster.fleet.any(random);
        BrokerProcess broker = pick(cluster.brokers.brokers(), random);
        return switch (this) {
            case KILL_INSTANCE -> until(instance.process()::kill, instance::restart);
            case WIPE_INSTANCE -> until(instance::wipe, instance::restart);
            case PAUSE_INSTANCE -> pause(instance.process());
            case ADD_INSTANCE -> until(cluster.fleet::add, () -> cluster.fleet.remove(instance));
            case REMOVE_INSTANCE -> until(() -> cluster.fleet.remove(instance), cluster.fleet::add);
            case KILL_BROKER -> until(broker.process()::kill, broker::restart);
            case PAUSE_BROKER -> pause(broker.process());
            case KILL_CONNECT -> until(cluster.connect.process()::kill, cluster.connect::restart);
            case PAUSE_CONNECT -> pause(cluster.connect.process());
            case BANK_OUTAGE ->
                until(
                        () -> cluster.bank.set(Knob.OUTAGE_STATUS, pick(OUTAGES, random)),
                        () -> cluster.bank.set(Knob.OUTAGE_STATUS, 0));
            case REGISTRY_OUTAGE -> {
                cluster.registry.stop();
                // An instance that has its schema ids would never notice.
                yield until(instance::restart, cluster.registry::resume);
            }
        };
    }

    private static Runnable pause(ChildProcess process) {
        return until(process::pause, process::resume);
    }

    private static Runnable until(Runnable harm, Runnable repair) {
        harm.run();
        return repair;
    }

    private static <T> T pick(List<T> choices, RandomGenerator random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
