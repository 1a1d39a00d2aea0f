package dev.payonce.cli.takeover;

import java.util.BitSet;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What is wrong with a file's rows. It counts all of it, and keeps what is about the first lines. */
final class Objections {
    private static final int MOST_SHOWN = 100;

    private final TreeMap<Long, String> byLine = new TreeMap<>();
    private final BitSet lines = new BitSet();

    void add(OldCharge charge, String why) {
        add(charge.line(), "Line %d, order %s: %s.".formatted(charge.line(), charge.orderId(), why));
    }

    void add(long line, String message) {
        lines.set(Math.toIntExact(line));
        byLine.putIfAbsent(line, message);
        if (byLine.size() > MOST_SHOWN) {
            byLine.pollLastEntry();
        }
    }

    void raise(Consumer<String> say) {
        raise(say, "Nothing was imported. Correct or remove them, and run this again.");
    }

    /** Throws if there are any, once it has said what they are. */
    void raise(Consumer<String> say, String advice) {
        if (!byLine.isEmpty()) {
            byLine.values().forEach(say);
            String shown = lines.cardinality() > MOST_SHOWN ? ", of which the first " + MOST_SHOWN + " are shown" : "";
            throw new IllegalArgumentException("Lines refused: " + lines.cardinality() + shown + ". " + advice);
        }
    }
}
