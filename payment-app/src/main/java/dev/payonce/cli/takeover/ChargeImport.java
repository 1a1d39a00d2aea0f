package dev.payonce.cli.takeover;

import com.google.common.collect.Lists;
import dev.payonce.bank.Bank;
import dev.payonce.bank.BankSettings;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.LedgerLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Imports a file of charges. Nothing is written unless the file, the ledger and the bank all agree on every row. */
public final class ChargeImport implements AutoCloseable {
    private static final int CHUNK = 10_000;

    private final Objections objections = new Objections();
    private final KafkaSettings kafka;
    private final Consumer<String> say;
    private final ChargeFile file;
    private final LogBacklog backlog;
    private final LedgerCheck before;

    /** Checks the file, by itself and against the ledger. Throws an {@code IllegalArgumentException} if it will not do. */
    public ChargeImport(Path path, Layout layout, KafkaSettings kafka, Consumer<String> say)
            throws IOException, InterruptedException {
        this.kafka = kafka;
        this.say = say;
        this.file = ChargeFile.read(path, layout, objections);
        objections.raise(say);
        file.describe(say);
        this.backlog = new LogBacklog(kafka);
        this.before = checkWithLedger();
    }

    public void checkWith(BankSettings settings) {
        List<OldCharge> fresh = before.fresh();
        if (!fresh.isEmpty()) {
            try (Bank bank = settings.provider().build(settings)) {
                new BankCheck(bank, settings).check(fresh, objections, say);
            }
        }
    }

    public void preview() {
        objections.raise(say);
        before.describeRows(say);
        before.describeWhatIsLeft(say);
        say.accept("Nothing was changed.");
    }

    /** Runs {@code setUp} once no row is objected to. If it is cut short, a second run writes the rest. */
    public void write(Runnable setUp) throws InterruptedException {
        List<OldCharge> fresh = before.fresh();
        if (fresh.isEmpty()) {
            preview();
            return;
        }
        objections.raise(say);
        boolean mayBeRunning = hasALedger();
        setUp.run();
        for (List<OldCharge> chunk : Lists.partition(fresh, CHUNK)) {
            new LedgerLog(kafka).append(Lists.transform(chunk, OldCharge::toImport));
        }
        say.accept("Written to the ledger's log: " + fresh.size() + ".");
        if (mayBeRunning) {
            backlog.awaitImportsRead();
        }
        LedgerCheck after = checkWithLedger();
        // The service may have met one of the orders since the first check.
        objections.raise(
                say, "The ledger took the other rows. See at the bank whether these orders were charged twice.");
        after.describeRows(say);
        after.describeWhatIsLeft(say);
        say.accept("Run this again with --dry-run at any time, to see where the rows stand.");
    }

    public boolean hasALedger() throws InterruptedException {
        return backlog.exists();
    }

    @Override
    public void close() {
        backlog.close();
    }

    /** The log comes first, so that an import which the service takes meanwhile is seen in one place or the other. */
    private LedgerCheck checkWithLedger() throws InterruptedException {
        LedgerCheck check = new LedgerCheck(file, objections);
        if (backlog.exists()) {
            backlog.forEachImport(check::meet);
            new LedgerLog(kafka).forEachPayment(check::meet);
        }
        return check;
    }
}
