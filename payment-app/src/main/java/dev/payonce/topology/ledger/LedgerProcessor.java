package dev.payonce.topology.ledger;

import dev.payonce.bank.Dispatcher;
import dev.payonce.deadletters.DeadLetterBuilder;
import dev.payonce.format.Envelope;
import dev.payonce.format.EnvelopeFormat;
import dev.payonce.kafka.InternalNames;
import dev.payonce.ledger.Ledger;
import dev.payonce.ledger.PaymentStore;
import dev.payonce.payment.Decision;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.PaymentMachine;
import dev.payonce.payment.Refusal;
import dev.payonce.topology.commands.CommandOutput;
import dev.payonce.topology.stage.Outgoing;
import dev.payonce.topology.stage.Stage;
import dev.payonce.topology.stage.StageContext;
import java.util.Objects;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Joins a {@link Ledger} to its task: the log, the stores, the clock and the commits. */
public final class LedgerProcessor extends Stage {
    private final PaymentMachine machine;
    private final Dispatcher dispatcher;
    private final CommandOutput commands;

    @SuppressWarnings("NullAway.Init")
    private Ledger ledger;

    public LedgerProcessor(StageContext shared, PaymentMachine machine, Dispatcher dispatcher, CommandOutput commands) {
        super(shared);
        this.machine = machine;
        this.dispatcher = dispatcher;
        this.commands = commands;
    }

    @Override
    protected void start(ProcessorContext<byte[], Outgoing> context) {
        PaymentStore store = new StreamsPaymentStore(
                context.getStateStore(InternalNames.PAYMENTS), context.getStateStore(InternalNames.DUE_PAYMENTS));
        ledger = new Ledger(machine, store, dispatcher.openLane(), now());
        context.<BeforeCommit>getStateStore(BeforeCommit.NAME).run(ledger::flush);
    }

    @Override
    protected void handle(Record<byte[], byte[]> record) {
        Envelope envelope = EnvelopeFormat.read(record.value());
        ledger.apply(envelope.input(), envelope.source(), now(), effect -> emit(effect, envelope));
        if (envelope.source() != null && envelope.source().replayOf() != null) {
            ledger.noteReplay(envelope.input().orderId(), now());
        }
    }

    @Override
    protected void tick() {
        ledger.tick(now(), effect -> emit(effect, null));
    }

    @Override
    public boolean awaitsAnswers() {
        return ledger.awaitsAnswers();
    }

    @Override
    protected void stop() {
        ledger.close();
    }

    private void emit(Decision.Effect effect, @Nullable Envelope cause) {
        if (effect instanceof Decision.Tell tell) {
            out().toSaga(tell.outcome());
        } else if (effect instanceof Decision.Log log) {
            out().toLedger(Envelope.of(log.input(), log.place()));
        } else if (effect instanceof Decision.Answer answer) {
            commands.reply(answer.reply(), now(), out());
        } else if (effect instanceof Decision.Refuse refuse && refuse.held() != null) {
            refuse(Envelope.of(refuse.held().request(), refuse.held().place()), refuse.refusal());
        } else if (effect instanceof Decision.Refuse refuse && cause != null) {
            refuse(cause, refuse.refusal());
        } else {
            throw new IllegalStateException("Only an order event can be refused");
        }
    }

    private void refuse(Envelope cause, Refusal refusal) {
        if (cause.input() instanceof LedgerInput.Command command) {
            commands.refuse(
                    DeadLetterBuilder.routed(command.delivery()),
                    Objects.requireNonNull(cause.source()),
                    refusal,
                    out());
        } else {
            out().refuse(cause, refusal);
        }
    }
}
