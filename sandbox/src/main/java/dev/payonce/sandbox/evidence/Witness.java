package dev.payonce.sandbox.evidence;

import static org.awaitility.Awaitility.await;

import dev.payonce.promises.Booked;
import dev.payonce.promises.DeadLetter;
import dev.payonce.promises.Evidence;
import dev.payonce.promises.Heard;
import dev.payonce.promises.Sent;
import dev.payonce.sandbox.kafka.TopicReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.awaitility.core.ConditionTimeoutException;

/** Gathers the evidence from outside the service. */
public final class Witness implements AutoCloseable {

    /** Long enough for a request that lands late, or an outcome told twice, to show. */
    private static final Duration QUIET = Duration.ofSeconds(2);

    private final List<Heard> heard = new ArrayList<>();
    private final List<DeadLetter> refused = new ArrayList<>();
    private final TopicReader saga;
    private final TopicReader deadLetters;
    private final OutcomeDecoder decoder;
    private final Supplier<List<Booked>> books;
    private final Supplier<List<Sent>> sent;

    public Witness(
            TopicReader saga,
            TopicReader deadLetters,
            OutcomeDecoder decoder,
            Supplier<List<Booked>> books,
            Supplier<List<Sent>> sent) {
        this.saga = saga;
        this.deadLetters = deadLetters;
        this.decoder = decoder;
        this.books = books;
        this.sent = sent;
    }

    public Evidence now() {
        saga.catchUp().forEach(record -> heard.add(decoder.decode(record)));
        deadLetters.catchUp().forEach(record -> refused.add(OutcomeDecoder.deadLetter(record)));
        List<Booked> booked = books.get();
        return new Evidence(sent.get(), booked, List.copyOf(heard), List.copyOf(refused));
    }

    /** The evidence once nothing is owed any more, or a promise is broken for good, or the time is up. */
    public Evidence onceSettled(Duration limit) {
        try {
            await().atMost(limit)
                    .during(QUIET)
                    .pollInSameThread()
                    .pollInterval(Duration.ofMillis(500))
                    .until(this::isFinal);
        } catch (ConditionTimeoutException stillOwed) {
            // The evidence says what.
        }
        return now();
    }

    private boolean isFinal() {
        Evidence evidence = now();
        return evidence.brokenOnceSettled().isEmpty() || !evidence.brokenSoFar().isEmpty();
    }

    @Override
    public void close() {
        saga.close();
        deadLetters.close();
    }
}
