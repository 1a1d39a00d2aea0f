package dev.payonce.kafka.setup;

import dev.payonce.format.Binding;
import dev.payonce.kafka.InternalNames;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.SetupException;
import dev.payonce.kafka.setup.Pins.Difference;
import dev.payonce.payment.PaymentIds;
import java.util.List;
import java.util.stream.Stream;

/** Holds an instance that starts to the pinned settings, and lets it change those under which nothing has happened. */
record PinCheck(OwnTopics topics, Applicant applicant) {

    /**
     * The terms to go on under. A change takes two rounds: the first suspends the terms, so that an instance that is
     * just starting under the old ones stops, and the second sees whether that was in time.
     */
    Binding.Terms termsAfter(Binding binding) {
        Pins pins = applicant.pins();
        Binding.Terms terms = binding.terms();
        List<Difference> differences = pins.differencesFrom(terms);
        if (differences.isEmpty()) {
            return pins.replacing(terms);
        }
        // Asked first, so that no instance can pay an order and leave between the two questions.
        boolean running = topics.cluster().isRunning(topics.kafka().applicationId());
        boolean whole = binding.ledger().doubt() == null;
        boolean harmless;
        if (Pins.namesOf(differences).equals(Pins.BANK)) {
            BankTrail trail = BankTrail.of(topics);
            if (trail.leadsTo(applicant.bank(), new PaymentIds(applicant.namespace()))) {
                return new Binding.Terms(
                        pins.settings(),
                        Stream.concat(terms.banks().stream(), Stream.of(pins.bank()))
                                .toList(),
                        false);
            }
            harmless = whole && trail.isEmpty();
        } else {
            harmless = whole && !topics.cluster().wasWrittenTo(placesOfPayments());
        }
        if (!harmless) {
            throw new SetupException(refusal(differences));
        } else if (running) {
            throw new StillRunning(Pins.describe(differences)
                    + ", and other instances run under that. Set it back, or stop them first.");
        }
        return terms.suspended() ? pins.replacing(terms) : new Binding.Terms(terms.settings(), terms.banks(), true);
    }

    private List<String> placesOfPayments() {
        KafkaSettings kafka = topics.kafka();
        return List.of(kafka.repartitionTopic(InternalNames.BY_EVENT_ID), kafka.ledgerTopic(), topics.payments());
    }

    private String refusal(List<Difference> differences) {
        String names = Pins.namesOf(differences);
        String why = names.equals(Pins.BANK)
                ? "This bank does not show the latest charges of application \"%s\", so payments could be charged at both. Check BANK_PROVIDER, BANK_URL and BANK_TOKEN."
                : "Application \"%s\" has payments under the pinned value, so set it back.";
        return "%s. %s If the change is meant, run with the new settings: %s pin --confirm %s . Without --confirm it only shows what follows."
                .formatted(
                        Pins.describe(differences),
                        why.formatted(topics.kafka().applicationId()),
                        ClusterSetup.PROGRAM,
                        names);
    }
}
