package dev.payonce.outbox;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.payonce.outbox.tree.LooseName;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Says what a type's name means under the settings. Thread-safe. */
public final class TypeNames {
    enum Meaning {
        CHARGE,
        CANCEL,
        /** Not listed, but so like one of ours that skipping it might lose an order. */
        LOOKALIKE,
        IGNORED,
        OTHER
    }

    private static final List<String> ALWAYS_SUSPECT =
            List.of("OrderCreated", "OrderPlaced", "OrderCancelled", "OrderCanceled");
    private static final Splitter SEGMENTS =
            Splitter.on(CharMatcher.anyOf(".$+/\\:#@")).trimResults().omitEmptyStrings();
    private static final Pattern VERSION = Pattern.compile("v?\\d+((alpha|beta)\\d*)?");
    private static final Pattern SUFFIX = Pattern.compile(
            "((domain|integration|outbox)?(event|evt|message|msg|notification)|payload|dto|avro|(v|version)?\\d++)$");
    private static final Pattern SEVERAL_WORDS = Pattern.compile(".*(\\p{Ll}\\p{Lu}|\\p{L}[_-]\\p{L}).*");
    private static final Pattern WITH_ASSEMBLY = Pattern.compile("([^,.]++\\.[^,]++), ?\\p{Lu}.*");
    private static final int LONGEST_NAME = 512;
    private static final int MOST_REMEMBERED = 1_000;

    private final Map<String, Meaning> listed = new HashMap<>();
    private final Set<String> suspectStems = new HashSet<>();
    private final Map<String, Meaning> remembered = new ConcurrentHashMap<>();

    TypeNames(InputSettings settings) {
        InputSettings.items(settings.ignoreEvents()).forEach(name -> listed.put(fold(name), Meaning.IGNORED));
        InputSettings.items(settings.chargeEvent()).forEach(name -> list(name, Meaning.CHARGE));
        InputSettings.items(settings.cancelEvent()).forEach(name -> list(name, Meaning.CANCEL));
        ALWAYS_SUSPECT.forEach(name -> suspectStems.add(fold(name)));
    }

    /** Full-width letters and no-break spaces are spellings too. */
    public static String fold(String name) {
        return LooseName.fold(
                withoutAssembly(Normalizer.normalize(name, Normalizer.Form.NFKC).strip()));
    }

    /** .NET writes the assembly after a comma, which no list of names could hold. */
    public static String withoutAssembly(String name) {
        Matcher qualified = WITH_ASSEMBLY.matcher(name);
        return qualified.matches() ? qualified.group(1) : name;
    }

    Meaning meaningOf(String name) {
        if (name.length() > LONGEST_NAME) {
            return Meaning.OTHER;
        }
        Meaning meaning = remembered.get(name);
        if (meaning == null) {
            meaning = listed.get(fold(name));
            if (meaning == null) {
                meaning = stemsOf(name).stream().anyMatch(suspectStems::contains) ? Meaning.LOOKALIKE : Meaning.OTHER;
            }
            if (remembered.size() < MOST_REMEMBERED) {
                remembered.put(name, meaning);
            }
        }
        return meaning;
    }

    /** The name without its versions and suffix: whole, and then without more and more of its package. */
    public static List<String> stemsOf(String name) {
        List<String> segments = SEGMENTS.splitToStream(
                        Normalizer.normalize(name, Normalizer.Form.NFKC).replaceFirst(",.*", ""))
                .map(LooseName::fold)
                .filter(segment -> !VERSION.matcher(segment).matches())
                .toList();
        return IntStream.range(0, segments.size())
                .mapToObj(first -> withoutSuffix(String.join("", segments.subList(first, segments.size()))))
                .filter(stem -> !stem.isEmpty())
                .toList();
    }

    private static String withoutSuffix(String folded) {
        String shorter = SUFFIX.matcher(folded).replaceFirst("");
        return shorter.equals(folded) ? folded : withoutSuffix(shorter);
    }

    /** A listed "com.acme.OrderSent" makes "OrderSent" suspect, but "com.acme.order.sent" does not make "sent" so. */
    private void list(String name, Meaning meaning) {
        listed.put(fold(name), meaning);
        stemsOf(name).stream().limit(1).forEach(suspectStems::add);
        SEGMENTS.splitToStream(name)
                .filter(segment -> SEVERAL_WORDS.matcher(segment).matches())
                .reduce((earlier, later) -> later)
                .map(className -> withoutSuffix(fold(className)))
                .filter(stem -> !stem.isEmpty() && stemsOf(name).contains(stem))
                .ifPresent(suspectStems::add);
    }
}
