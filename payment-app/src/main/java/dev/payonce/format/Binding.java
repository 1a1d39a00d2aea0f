package dev.payonce.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What an application is tied to. It follows {@link PinnedSettings} in the identity topic, and is written whole at each
 * change.
 *
 * @param revision one more than that of the binding that it replaces
 */
public record Binding(long revision, Ledger ledger, Terms terms, Surroundings surroundings) {
    private static final int VERSION = 2;

    /**
     * Which ledger is the application's.
     *
     * @param topicIds by name, of the internal topics and the identity topic; empty while a recovery is under way
     * @param trimmed how many offsets were gone from the start of the payments' changelog when it was bound
     * @param folder under {@code STATE_DIR}, so that local state never meets another ledger
     */
    public record Ledger(
            Map<String, String> topicIds,
            long trimmed,
            String folder,
            @Nullable Doubt doubt) {
        public Ledger with(@Nullable Doubt next) {
            return new Ledger(topicIds, trimmed, folder, next);
        }
    }

    /** Since when, and why, the ledger may lack payments that the bank has. */
    public record Doubt(long since, String why) {}

    /**
     * Under which settings it is kept. What is missing here is pinned by the next start.
     *
     * @param settings by the name of their variable
     * @param banks the names under which the one bank is known
     * @param suspended no instance may run, because one that starts is about to change the terms
     */
    public record Terms(Map<String, String> settings, List<String> banks, boolean suspended) {
        public static final Terms NONE = new Terms(Map.of(), List.of(), false);
    }

    /**
     * What it shares with others.
     *
     * @param inputs the topics of orders and commands
     * @param outputIds by name, of the saga topic and the dead-letter topic
     * @param relatives other applications that are known to have charged the same orders
     */
    public record Surroundings(List<String> inputs, Map<String, String> outputIds, List<String> relatives) {
        public static final Surroundings NONE = new Surroundings(List.of(), Map.of(), List.of());
    }

    public Binding with(Ledger next) {
        return new Binding(revision, next, terms, surroundings);
    }

    public Binding with(Terms next) {
        return new Binding(revision, ledger, next, surroundings);
    }

    public Binding with(Surroundings next) {
        return new Binding(revision, ledger, terms, next);
    }

    public Binding revised() {
        return new Binding(revision + 1, ledger, terms, surroundings);
    }

    public byte[] toBytes() {
        Writer out = new Writer(VERSION).number(revision);
        write(out, ledger.topicIds()).number(ledger.trimmed()).text(ledger.folder());
        Doubt doubt = ledger.doubt();
        out.flag(doubt != null);
        if (doubt != null) {
            out.number(doubt.since()).text(doubt.why());
        }
        write(out, terms.settings());
        write(out, terms.banks()).flag(terms.suspended());
        write(out, surroundings.inputs());
        write(out, surroundings.outputIds());
        return write(out, surroundings.relatives()).toBytes();
    }

    public static Binding read(byte[] bytes) {
        Reader in = new Reader(bytes, "identity", VERSION);
        return new Binding(
                in.number(),
                new Ledger(map(in), in.number(), in.text(), in.flag() ? new Doubt(in.number(), in.text()) : null),
                new Terms(map(in), list(in), in.flag()),
                new Surroundings(list(in), map(in), list(in)));
    }

    private static Writer write(Writer out, List<String> list) {
        out.number(list.size());
        list.forEach(out::text);
        return out;
    }

    private static Writer write(Writer out, Map<String, String> map) {
        out.number(map.size());
        new TreeMap<>(map).forEach((name, value) -> out.text(name).text(value));
        return out;
    }

    private static List<String> list(Reader in) {
        List<String> list = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            list.add(in.text());
        }
        return list;
    }

    private static Map<String, String> map(Reader in) {
        Map<String, String> map = new TreeMap<>();
        for (int left = in.count(); left > 0; left--) {
            map.put(in.text(), in.text());
        }
        return map;
    }
}
