package dev.payonce.simulation;

import dev.payonce.payment.BankTerms;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run's true time, its weather and its trace. Faults strike during a storm at the start, and never after it. */
final class World {
    static final long TIMEOUT = 1_000;
    static final long MOMENT = TIMEOUT / 20;
    private static final long START = 1_800_000_000_000L;

    private record Event(long at, long sequence, Runnable action) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return at == other.at ? Long.compare(sequence, other.sequence) : Long.compare(at, other.at);
        }
    }

    final Dice dice;
    /** What is true of the bank. */
    final BankTerms terms;

    final long stormLength;
    final boolean losesLedger;

    /** Whether requests are logged as release 0.1.0 did, without the bank's terms. */
    final boolean logsNoTerms;

    /** From the first loss on. */
    boolean ledgerIsIncomplete;

    private final boolean settingsDiffer;

    private final Coverage coverage;
    private final @Nullable List<String> trace;
    private final Map<Fault, Double> rates = new EnumMap<>(Fault.class);
    private final PriorityQueue<Event> events = new PriorityQueue<>();
    private long now = START;
    private long sequence;

    World(long seed, Coverage coverage, @Nullable List<String> trace) {
        this.dice = new Dice(seed);
        this.coverage = coverage;
        this.trace = trace;
        this.terms = new BankTerms(TIMEOUT, TIMEOUT * dice.oneOf(4, 4, 5, 6, 8, 12, 20));
        this.stormLength = terms.keyLifetime() * dice.oneOf(1, 2, 4);
        this.losesLedger = dice.chance(0.3);
        this.logsNoTerms = dice.chance(0.1);
        this.settingsDiffer = dice.chance(0.5);
        for (Fault fault : Fault.values()) {
            rates.put(fault, fault.usualRate * dice.oneOf(0, 0, 1, 1, 3));
        }
        note(() -> terms + ", faults for " + stormLength + " ms");
    }

    long now() {
        return now;
    }

    /** How far ahead some machine's clock runs. Any two agree within the time-out. */
    long skew() {
        return dice.upTo(TIMEOUT);
    }

    /** Some instance's settings. Each is safe by itself: the time-out is not too short, nor the lifetime too long. */
    BankTerms anySettings() {
        if (!settingsDiffer) {
            return terms;
        }
        long timeout = terms.keyLifetime() >= 8 * TIMEOUT ? TIMEOUT + dice.upTo(TIMEOUT) : TIMEOUT;
        return new BankTerms(timeout, 4 * timeout + dice.upTo(terms.keyLifetime() - 4 * timeout));
    }

    boolean isLedgerDoubted() {
        return ledgerIsIncomplete || strikes(Fault.NEEDLESS_DOUBT);
    }

    boolean agreesOnWindows() {
        return !(logsNoTerms && settingsDiffer);
    }

    boolean isStormy() {
        return now < START + stormLength;
    }

    boolean strikes(Fault fault) {
        if (!isStormy() || !dice.chance(rates.get(fault))) {
            return false;
        }
        saw(fault);
        return true;
    }

    void after(long delay, Runnable action) {
        events.add(new Event(now + delay, sequence++, action));
    }

    void runFor(long millis) {
        long end = now + millis;
        while (!events.isEmpty() && events.peek().at() <= end) {
            Event event = events.remove();
            now = event.at();
            event.action().run();
        }
        now = end;
    }

    void saw(Enum<?> what) {
        coverage.count(what);
        if (what instanceof Fault || what instanceof Sight) {
            note(() -> "  (" + what + ")");
        }
    }

    void note(Supplier<String> line) {
        if (trace != null) {
            trace.add("%7d  %s".formatted(now - START, line.get()));
        }
    }
}
