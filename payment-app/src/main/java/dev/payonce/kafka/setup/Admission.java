package dev.payonce.kafka.setup;

import static java.util.Objects.requireNonNull;

import dev.payonce.format.Binding;
import dev.payonce.kafka.SetupException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides whether an instance may run, and brings the application's topics and binding up to date for it. */
record Admission(OwnTopics topics, Applicant applicant, InstantSource clock) {
    private static final Logger LOG = LoggerFactory.getLogger(Admission.class);

    /** Throws a {@link SetupException} if it may not. It can be run again after any failure, and by several at once. */
    Binding settle() {
        while (true) {
            Optional<Binding> settled = SecondLook.at(this::attempt);
            if (settled.isPresent() && !settled.get().terms().suspended()) {
                return settled.get();
            }
        }
    }

    /** Empty if another instance has changed the binding meanwhile. */
    private Optional<Binding> attempt() {
        IdentityTopic identity = new IdentityTopic(topics.cluster(), topics.kafka());
        IdentityTopic.Contents contents = identity.readAs(applicant.namespace());
        List<Sibling> siblings = Sibling.allOf(topics, applicant.namespace());
        Binding bound = contents.binding();
        Binding next = bound == null ? first(contents.pinned() != null, siblings) : later(bound, siblings);

        Map<String, String> outputIds = new TreeMap<>(topics.cluster().idsOf(topics.outputs()));
        // An output that was made anew keeps its old id here, and is reported until an operator has accepted it.
        outputIds.replaceAll(next.surroundings().outputIds()::getOrDefault);
        next = next.with(new Binding.Surroundings(
                topics.inputs(), outputIds, next.surroundings().relatives()));
        if (next.equals(bound) && contents.pinned() != null) {
            return Optional.of(next);
        }
        LOG.info("Binding application {} to {}", topics.kafka().applicationId(), next.terms());
        return identity.propose(contents, applicant.namespace(), next);
    }

    private Binding first(boolean pinned, List<Sibling> siblings) {
        Traces traces = new Traces(topics, applicant);
        Optional<String> traced = traces.judge(pinned, siblings);
        // Whatever an upgraded application has taken over from, it did so long ago.
        Optional<String> why = traces.showALedger(pinned)
                ? traced
                : takeOver(siblings, List.of()).or(() -> traced);
        prepareTopics();
        String identityTopic = topics.kafka().identityTopic();
        String folder =
                requireNonNull(topics.cluster().idsOf(List.of(identityTopic)).get(identityTopic));
        return new Binding(
                0,
                new LedgerTopics(topics).bind(folder, why.map(this::doubt).orElse(null)),
                applicant.pins().replacing(Binding.Terms.NONE),
                new Binding.Surroundings(List.of(), Map.of(), relatives(siblings, List.of())));
    }

    private Binding later(Binding bound, List<Sibling> siblings) {
        LedgerTopics ledger = new LedgerTopics(topics);
        Optional<String> loss = ledger.replacement(bound.ledger())
                .or(() -> ledger.erosion(bound.ledger().trimmed()));
        if (loss.isPresent()) {
            throw ledger.lost(loss.get());
        }
        Binding.Surroundings around = bound.surroundings();
        Binding next = takeOver(siblings, around.relatives())
                .map(why -> bound.with(bound.ledger().with(doubt(why))))
                .orElse(bound)
                .with(new Binding.Surroundings(
                        around.inputs(), around.outputIds(), relatives(siblings, around.relatives())));
        next = next.with(new PinCheck(topics, applicant).termsAfter(next));
        prepareTopics();
        return next;
    }

    /** The reason for doubt, if an application that we did not know of has charged our orders. */
    private Optional<String> takeOver(List<Sibling> siblings, List<String> known) {
        List<Sibling> strangers =
                siblings.stream().filter(other -> !known.contains(other.id())).toList();
        for (Sibling other : strangers) {
            if (other.isRunning()) {
                throw new StillRunning(
                        ("Application \"%s\" is charging the same orders under the same BANK_NAMESPACE. To share"
                                        + " its work, set APPLICATION_ID=%1$s. To take over from it, stop it first.")
                                .formatted(other.id()));
            }
        }
        return strangers.stream()
                .filter(Sibling::hasCharged)
                .map(other -> "application \"" + other.id() + "\" has charged orders of the same topics")
                .findFirst();
    }

    private static List<String> relatives(List<Sibling> siblings, List<String> known) {
        Stream<String> found = siblings.stream()
                .filter(other -> other.hasCharged() || other.isRunning())
                .map(Sibling::id);
        return Stream.concat(known.stream(), found).distinct().toList();
    }

    private Binding.Doubt doubt(String why) {
        return new Binding.Doubt(clock.millis(), why);
    }

    private void prepareTopics() {
        topics.createMissing(any -> true);
        new TopicAudit(topics).mend(any -> true);
    }
}
