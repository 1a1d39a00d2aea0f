package dev.payonce.simulation;

import static dev.payonce.simulation.World.TIMEOUT;

import dev.payonce.format.Envelope;
import dev.payonce.ledger.Ledger;
import dev.payonce.ledger.PaymentStore;
import dev.payonce.payment.Decision;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.PaymentMachine;

/** Stands in for the processor around the real {@link Ledger}. */
final class LedgerTask extends Task {
    private final Judge judge;
    private final Orchestrator orchestrator;
    private final PaymentStore store;
    private final Ledger ledger;
    private long idle;

    LedgerTask(
            World world,
            Cluster cluster,
            Judge judge,
            Orchestrator orchestrator,
            Instance instance,
            Partition partition) {
        super(world, cluster, instance, partition);
        this.judge = judge;
        this.orchestrator = orchestrator;
        this.store = new ModelPaymentStore(open(partition.changelog), open(partition.dueChangelog));
        PaymentMachine machine = new PaymentMachine(new PaymentIds("shop"), instance.terms);
        machine = world.isLedgerDoubted() ? machine.onIncompleteLedger() : machine;
        this.ledger = new Ledger(machine, store, instance.dispatcher.openLane(), instance.clock());
    }

    @Override
    void handle(Envelope envelope) {
        ledger.apply(envelope.input(), envelope.source(), instance.clock(), effect -> {
            if (effect instanceof Decision.Refuse refuse) {
                LedgerInput refused =
                        refuse.held() == null ? envelope.input() : refuse.held().request();
                write(() -> judge.deadLetter(refused, refuse.refusal().reason()));
            } else {
                emit(effect);
            }
        });
    }

    /** The real task ticks every millisecond. This one skips the ticks at which nothing can be due. */
    @Override
    long tick() {
        long now = instance.clock();
        ledger.tick(now, this::emit);
        idle = NEVER;
        if (instance.dispatcher.queued() > 0) {
            idle = TIMEOUT / 4;
            if (instance.dispatcher.inFlight() == 0) {
                world.saw(Sight.HELD_BACK_BY_RATE);
            }
        }
        store.scanDue(0, due -> {
            idle = Math.min(idle, due.at() > now ? due.at() - now : TIMEOUT);
            return due.at() <= now;
        });
        return idle;
    }

    @Override
    void beforeCommit() {
        ledger.flush();
    }

    @Override
    void onClose() {
        ledger.close();
    }

    private void emit(Decision.Effect effect) {
        if (effect instanceof Decision.Tell tell) {
            write(() -> judge.heard(tell.outcome()));
        } else if (effect instanceof Decision.Answer answer) {
            write(() -> orchestrator.heard(answer.reply()));
        } else {
            Decision.Log log = (Decision.Log) effect;
            write(() -> cluster.toLedger(log.input()));
            if (log.input() instanceof LedgerInput.Overdue) {
                world.saw(Sight.DEADLINE_PASSED);
            } else if (log.input() instanceof LedgerInput.Claim) {
                world.saw(Sight.ORDER_MET_A_COPY);
            }
        }
    }
}
