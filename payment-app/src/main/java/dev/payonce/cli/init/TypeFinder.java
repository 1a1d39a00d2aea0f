package dev.payonce.cli.init;

import dev.payonce.cli.init.Finding.Choice;
import dev.payonce.cli.init.Finding.Question;
import dev.payonce.cli.init.Finding.Settled;
import dev.payonce.cli.preview.InputVariables;
import dev.payonce.outbox.TypeNames;
import dev.payonce.payment.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds where the type is, and what each type means. The patterns match a type without its package, version and suffix. */
final class TypeFinder {
    private static final Pattern CHARGES = Pattern.compile("order(created|placed)");
    private static final Pattern MAY_CHARGE = Pattern.compile(
            "order(created|placed|submitted|checkedout)|(payment|charge)request(ed)?|checkoutcompleted");
    private static final Pattern CANCELS = Pattern.compile("ordercancell?ed");
    private static final Pattern MAY_CANCEL =
            Pattern.compile("order(cancell?ed.*|voided|aborted|rejected|revoked|withdrawn|annulled)");
    private static final Pattern SOUNDS_LIKE_CANCEL =
            Pattern.compile(".*(cancel|void|abort|reject|revok|withdr|annul|refund|delet).*");
    private static final Pattern TYPE_FIELD = Pattern.compile("(" + Field.WRAPPERS
            + "|meta(data)?|headers?|message|x)*(type(id|name)?|kind|action|event(name)?|messagename)");
    private static final Pattern TYPE_TEXT = Pattern.compile("\\p{L}[\\p{L}\\p{N}_.:/$+#, -]{0,200}");

    private TypeFinder() {}

    static Finding place(Draft draft) {
        List<Event> events = draft.events();
        Set<String> usual = typesOf(draft).keySet();
        Predicate<String> charges =
                draft.has(Variable.CHARGE_EVENT) ? listedIn(draft, Variable.CHARGE_EVENT) : named(CHARGES);
        boolean disputed = events.stream()
                .anyMatch(event ->
                        event.type() != null && event.in(draft.probe()).isRefusedFor(Refusal.Reason.NO_EVENT_TYPE));
        if (!disputed && usual.stream().anyMatch(charges)) {
            return Finding.USUAL;
        }
        List<Field> fields = Field.allIn(events).stream()
                .filter(field -> !field.isInArray() && !field.isPrivate())
                .filter(field -> field.texts().values().stream().allMatch(TYPE_TEXT.asMatchPredicate()))
                .toList();
        List<Field> telling = fields.stream()
                .filter(field -> field.texts().values().stream().distinct().anyMatch(charges))
                .toList();
        if (usual.isEmpty() && telling.stream().map(Field::texts).distinct().count() == 1) {
            return new Settled(telling.get(0).setting());
        }
        List<Field> candidates = Stream.concat(
                        telling.stream(),
                        fields.stream().filter(field -> field.isCalled(TYPE_FIELD) || field.says("(status|state)$")))
                .distinct()
                .toList();
        boolean usualAlone = !usual.isEmpty()
                && telling.isEmpty()
                && (usual.size() > 1
                        || candidates.size() == 1
                        || candidates.stream().noneMatch(TypeFinder::isUsual));
        boolean oneType = usual.isEmpty() && telling.isEmpty() && draft.has(Variable.DEFAULT_EVENT_TYPE);
        if (candidates.isEmpty() || (!disputed && (usualAlone || oneType))) {
            return Finding.USUAL;
        }
        return new Question(
                "Which place says what kind of event a record is?"
                        + (usual.isEmpty() ? " If none does, and each is an order, set DEFAULT_EVENT_TYPE." : ""),
                candidates.stream()
                        .map(field -> new Choice(field.setting(), "holds " + firstTypesIn(field), true))
                        .toList());
    }

    static Finding defaultType(Draft draft) {
        return typesOf(draft).isEmpty() && !draft.events().isEmpty()
                ? Finding.ask(
                        "No record states a type. If every record on the topic is an order to charge, choose this."
                                + " Otherwise the type must be added to the records, or named in EVENT_TYPE_FIELD.",
                        draft.list(Variable.CHARGE_EVENT))
                : Finding.USUAL;
    }

    static Finding charging(Draft draft) {
        Map<String, Long> types = unlisted(draft, Variable.CANCEL_EVENT, Variable.IGNORE_EVENTS);
        types.keySet().removeIf(named(CANCELS));
        List<String> likely = types.keySet().stream().filter(named(MAY_CHARGE)).toList();
        boolean chargesByDefault = listedIn(draft, Variable.CHARGE_EVENT).test(draft.get(Variable.DEFAULT_EVENT_TYPE));
        if (types.isEmpty() || chargesByDefault) {
            return Finding.USUAL;
        } else if (likely.size() == 1 && named(CHARGES).test(likely.get(0))) {
            return settled(draft, Variable.CHARGE_EVENT, likely.get(0));
        }
        return new Question("Which types mean that an order is to be charged?", choices(types, named(MAY_CHARGE)));
    }

    static Finding cancelling(Draft draft) {
        Map<String, Long> types = unlisted(draft, Variable.CHARGE_EVENT, Variable.IGNORE_EVENTS);
        types.keySet().removeIf(named(MAY_CHARGE));
        List<String> likely = types.keySet().stream().filter(named(MAY_CANCEL)).toList();
        if (likely.size() == 1 && named(CANCELS).test(likely.get(0))) {
            return settled(draft, Variable.CANCEL_EVENT, likely.get(0));
        }
        // A shop that has its own word for an order has one for a cancellation, which no pattern knows.
        boolean ownWords = draft.list(Variable.CHARGE_EVENT).stream().noneMatch(named(CHARGES));
        if (types.keySet().stream()
                .noneMatch(type -> ownWords || named(SOUNDS_LIKE_CANCEL).test(type))) {
            return Finding.USUAL;
        }
        List<Choice> choices = new ArrayList<>(choices(types, named(SOUNDS_LIKE_CANCEL)));
        choices.add(new Choice(InputVariables.defaultOf(Variable.CANCEL_EVENT.name()), "the default", false));
        return new Question("Which types mean that a whole order is cancelled, and its money is given back?", choices);
    }

    /** A type that the decoder finds suspect is ignored unasked only if another word has been chosen for orders. */
    static Finding ignored(Draft draft) {
        List<String> suspects = draft.events().stream()
                .filter(event -> event.in(draft.probe()).isRefusedFor(Refusal.Reason.UNKNOWN_EVENT_TYPE))
                .map(Event::type)
                .filter(Objects::nonNull)
                .map(TypeNames::withoutAssembly)
                .filter(type -> !type.contains(","))
                .distinct()
                .toList();
        Set<String> chosen = draft.list(Variable.CHARGE_EVENT).stream()
                .flatMap(type -> TypeNames.stemsOf(type).stream())
                .filter(CHARGES.asMatchPredicate())
                .collect(Collectors.toSet());
        boolean passedOver = !draft.events(Event.Role.CHARGE).isEmpty()
                && suspects.stream()
                        .allMatch(named(CHARGES)
                                .and(type -> TypeNames.stemsOf(type).stream().noneMatch(chosen::contains)));
        String all = String.join(",", suspects);
        return suspects.isEmpty() || passedOver
                ? new Settled(all)
                : new Question(
                        "These types look like ones that move money. If they do, stop and list them in CHARGE_EVENT or"
                                + " CANCEL_EVENT. Are they to be ignored?",
                        List.of(new Choice(all, "", false)));
    }

    /** Each type with its count, under the first of its spellings. */
    private static Map<String, Long> typesOf(Draft draft) {
        Map<String, String> spellings = new HashMap<>();
        return draft.events().stream()
                .map(Event::type)
                .filter(Objects::nonNull)
                .map(type -> spellings.computeIfAbsent(TypeNames.fold(type), any -> TypeNames.withoutAssembly(type)))
                .collect(Collectors.groupingBy(type -> type, TreeMap::new, Collectors.counting()));
    }

    private static Map<String, Long> unlisted(Draft draft, Variable... lists) {
        Map<String, Long> types = typesOf(draft);
        Stream.of(lists).filter(draft::has).forEach(list -> types.keySet().removeIf(listedIn(draft, list)));
        // A list cannot hold these.
        types.keySet().removeIf(type -> type.matches("(?s).*[,\\p{Cc}].*"));
        return types;
    }

    private static Finding settled(Draft draft, Variable list, String type) {
        return new Settled(listedIn(draft, list).test(type) ? draft.get(list) : type);
    }

    private static List<Choice> choices(Map<String, Long> types, Predicate<String> likely) {
        return types.entrySet().stream()
                .sorted(Comparator.comparing(type -> !likely.test(type.getKey())))
                .map(type -> new Choice(type.getKey(), "records: " + type.getValue(), true))
                .toList();
    }

    private static boolean isUsual(Field field) {
        return field.texts().entrySet().stream()
                .allMatch(text -> text.getValue().equals(text.getKey().type()));
    }

    private static String firstTypesIn(Field field) {
        return field.texts().values().stream().distinct().limit(3).collect(Collectors.joining(", "));
    }

    private static Predicate<String> listedIn(Draft draft, Variable list) {
        Set<String> listed = draft.list(list).stream().map(TypeNames::fold).collect(Collectors.toSet());
        return type -> listed.contains(TypeNames.fold(type));
    }

    private static Predicate<String> named(Pattern stem) {
        return type -> TypeNames.stemsOf(type).stream().anyMatch(stem.asMatchPredicate());
    }
}
