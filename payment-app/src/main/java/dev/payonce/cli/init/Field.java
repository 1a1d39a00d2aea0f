package dev.payonce.cli.init;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One field of a shop's events, which a topic of several shapes has in several places.
 *
 * @param words its path in lower case with spaces between the words: "total amount" for /data/totalAmount
 * @param texts what it holds in each event that has it
 */
record Field(List<String> places, String words, Map<Event, String> texts) {
    /** Words for what only holds an event's own fields. */
    static final String WRAPPERS = "data|payload|detail|body|event|attributes|order";

    private static final Pattern PREFIX = Pattern.compile("^(\\w+:|/(data|payload)(?=/))");
    private static final Splitter WORDS =
            Splitter.onPattern("[^\\p{L}\\p{N}*]+|(?<=\\p{Ll})(?=\\p{Lu})").omitEmptyStrings();
    private static final Pattern PRIVATE_WORD = Pattern.compile(
            ".*(card|token|method|instrument|\\bsource id|mandate|iban|account|secret|password|mail|phone|address).*");
    private static final Pattern PRIVATE_TEXT = Pattern.compile("(pm|card|src|tok|ba)_\\w+|.+@.+\\..+");

    /** Every field of these events, those nearest to the root first. */
    static List<Field> allIn(List<Event> events) {
        Map<String, Map<Event, String>> byPlace = new LinkedHashMap<>();
        events.forEach(event -> event.fields()
                .forEach((place, text) -> byPlace.computeIfAbsent(place, any -> new LinkedHashMap<>())
                        .put(event, text)));
        // No variable can hold a NUL, and no terminal can show the others.
        byPlace.keySet().removeIf(CharMatcher.javaIsoControl()::matchesAnyOf);
        Map<String, List<Field>> byWords = new LinkedHashMap<>();
        byPlace.forEach((place, texts) -> {
            String words = wordsOf(place);
            List<Field> namesakes = byWords.computeIfAbsent(words, any -> new ArrayList<>());
            Field field = new Field(List.of(place), words, texts);
            namesakes.stream()
                    .filter(field::isAnotherShapeOf)
                    .findFirst()
                    .ifPresentOrElse(
                            known -> namesakes.set(namesakes.indexOf(known), known.and(field)),
                            () -> namesakes.add(field));
        });
        return byWords.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(field -> field.words().length()))
                .toList();
    }

    /** As a setting names it. */
    String setting() {
        return String.join(",", places);
    }

    boolean isInPayload() {
        return places.get(0).startsWith("/");
    }

    /** Whether its whole name matches, with the words run together, so that "totalprice" is as good as "total_price". */
    boolean isCalled(Pattern name) {
        return name.matcher(words.replace(" ", "")).matches();
    }

    /** Whether some of its words match. */
    boolean says(String regex) {
        return Pattern.compile("(^| )(" + regex + ")( |$)").matcher(words).find();
    }

    boolean isInArray() {
        return words.contains("*");
    }

    /** Whether it may be a payment method or personal, and so must not be tried as something that is printed. */
    boolean isPrivate() {
        return PRIVATE_WORD.matcher(words).matches()
                || texts.values().stream().anyMatch(PRIVATE_TEXT.asMatchPredicate());
    }

    static List<String> settingsOf(List<Field> fields) {
        return fields.stream().map(Field::setting).toList();
    }

    @Override
    public String toString() {
        return setting();
    }

    private static String wordsOf(String place) {
        return WORDS.splitToStream(PREFIX.matcher(place).replaceFirst(""))
                .map(word -> word.toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" "));
    }

    private boolean isAnotherShapeOf(Field other) {
        return isInPayload() == other.isInPayload() && texts.keySet().stream().noneMatch(other.texts::containsKey);
    }

    /** The longer place comes first: where it holds a value, the shorter may hold an object or an envelope's own. */
    private Field and(Field other) {
        Map<Event, String> both = new LinkedHashMap<>(texts);
        both.putAll(other.texts);
        return new Field(
                Stream.concat(places.stream(), other.places.stream())
                        .sorted(Comparator.comparing(String::length).reversed())
                        .toList(),
                words,
                both);
    }
}
