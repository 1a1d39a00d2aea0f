package dev.payonce.benchmarks.rig;

import static java.util.stream.Collectors.toSet;

import dev.payonce.benchmarks.load.Workload;
import dev.payonce.promises.Booked;
import dev.payonce.promises.DeadLetter;
import dev.payonce.promises.Evidence;
import dev.payonce.promises.Heard;
import dev.payonce.promises.Sent;
import dev.payonce.promises.Violation;
import dev.payonce.sandbox.evidence.OutcomeDecoder;
import dev.payonce.sandbox.evidence.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Gathers a trial's evidence, and has the promises' checkers judge it. Nothing here runs against the clock. */
final class Audit {

    private final List<Iterable<Sent>> sent = new ArrayList<>();
    private final List<Heard> heard = new ArrayList<>();
    private final List<DeadLetter> deadLetters = new ArrayList<>();
    private final OutcomeDecoder decoder;
    private long meantToBeRefused;
    private boolean cutShort;

    Audit(OutcomeDecoder decoder) {
        this.decoder = decoder;
    }

    void sent(Workload workload) {
        sent(() -> workload.events().iterator());
        meantToBeRefused += workload.isRefused() ? workload.orders() : 0;
    }

    void sent(Iterable<Sent> events) {
        sent.add(events);
    }

    void outcome(ConsumerRecord<String, byte[]> record) {
        heard.add(decoder.decode(record));
    }

    void deadLetter(ConsumerRecord<String, byte[]> record) {
        deadLetters.add(OutcomeDecoder.deadLetter(record));
    }

    /** The subject was stopped with work left, so it owes nothing; what it did must still be right. */
    void cutShort() {
        cutShort = true;
    }

    /** Throws unless the books balance. Then it forgets everything. */
    void judge(List<Booked> books) {
        Set<String> charged = cutShort ? books.stream().map(Booked::orderId).collect(toSet()) : Set.of();
        List<Sent> events = new ArrayList<>();
        sent.forEach(some -> some.forEach(events::add));
        events.removeIf(event -> cutShort && !charged.contains(event.orderId()));
        var evidence = new Evidence(events, books, heard, deadLetters);
        List<Violation> violations = cutShort ? evidence.brokenSoFar() : evidence.brokenOnceSettled();
        if (!violations.isEmpty() || deadLetters.size() != meantToBeRefused) {
            throw new IllegalStateException("The books do not balance.\n" + new Summary(evidence, violations));
        }
        sent.clear();
        heard.clear();
        deadLetters.clear();
        meantToBeRefused = 0;
    }
}
