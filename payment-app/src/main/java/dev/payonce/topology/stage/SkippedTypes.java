package dev.payonce.topology.stage;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;

/** Counts skipped records by their type. Anyone who writes to the topic chooses the names, so they are bounded. Thread-safe. */
public final class SkippedTypes {
    /** Stands for all names that came once the table was full. */
    public static final String FURTHER = "(further types)";

    static final int MOST_NAMES = 100;
    static final int LONGEST_NAME = 200;

    /** With lone surrogates, which would all be encoded alike and so give two series one label. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

    private final Map<String, LongAdder> counts = new ConcurrentHashMap<>();

    /** Gives the name under which the type was counted. */
    public String count(String type) {
        String name = counts.containsKey(type) ? type : printable(type);
        String counted = counts.containsKey(name) ? name : admit(name);
        requireNonNull(counts.get(counted)).increment();
        return counted;
    }

    /** The most frequent first. */
    public Map<String, Long> counts() {
        Map<String, Long> sorted = new LinkedHashMap<>();
        counts.entrySet().stream()
                .map(entry -> Map.entry(entry.getKey(), entry.getValue().sum()))
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
        return sorted;
    }

    private synchronized String admit(String name) {
        String admitted = counts.size() < MOST_NAMES || counts.containsKey(name) ? name : FURTHER;
        counts.putIfAbsent(admitted, new LongAdder());
        return admitted;
    }

    private static String printable(String type) {
        return UNPRINTABLE.matcher(Ascii.truncate(type, LONGEST_NAME, "…")).replaceAll("\uFFFD");
    }
}
