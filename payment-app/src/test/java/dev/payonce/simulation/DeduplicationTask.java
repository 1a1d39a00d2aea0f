package dev.payonce.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.format.Envelope;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Refusal;
import dev.payonce.topology.dedup.Deduplication;
import dev.payonce.topology.stage.Routing;

/** Stands in for the processor around the real {@link Deduplication}. */
final class DeduplicationTask extends Task {
    private final Judge judge;
    private final ModelStore seen;

    DeduplicationTask(World world, Cluster cluster, Judge judge, Instance instance, Partition partition) {
        super(world, cluster, instance, partition);
        this.judge = judge;
        this.seen = open(partition.changelog);
    }

    @Override
    void handle(Envelope envelope) {
        LedgerInput input = envelope.input();
        byte[] key = Routing.deduplicationKey(envelope).getBytes(UTF_8);
        byte[] earlier = seen.get(key);
        Deduplication.Verdict verdict =
                Deduplication.admit(input, instance.clock(), earlier, mark -> seen.put(key, mark));
        world.saw(verdict);
        if (verdict == Deduplication.Verdict.NEW) {
            if (earlier != null) {
                world.saw(Sight.REPEAT_OUTLIVED_DEDUPLICATION);
            }

            write(() -> cluster.toLedger(input));
        } else if (verdict == Deduplication.Verdict.REUSED) {
            write(() -> judge.deadLetter(input, Refusal.Reason.EVENT_ID_REUSED));
        }
    }
}
