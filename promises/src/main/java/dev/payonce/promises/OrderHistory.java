package dev.payonce.promises;

import java.util.List;
import java.util.stream.Stream;

/** All the evidence about one order, under every spelling of its id. */
public record OrderHistory(
        String orderId, List<Sent> sent, List<Booked> books, List<Heard> heard, List<DeadLetter> deadLetters) {

    Stream<Sent.Created> creations() {
        return sent.stream().filter(Sent.Created.class::isInstance).map(Sent.Created.class::cast);
    }

    Stream<Sent.Cancelled> cancellations() {
        return sent.stream().filter(Sent.Cancelled.class::isInstance).map(Sent.Cancelled.class::cast);
    }

    /** Those that ask for all of this charge back. */
    Stream<Sent.Cancelled> cancellationsOf(Booked charge) {
        return cancellations().filter(cancelled -> !cancelled.isForLessThan(charge.amountMinor()));
    }

    boolean wasReleased() {
        return sent.stream().anyMatch(Sent.Released.class::isInstance);
    }

    Stream<DeadLetter> lettersFor(Sent event) {
        return deadLetters.stream().filter(letter -> event.eventId().equals(letter.eventId()));
    }

    /** Each earns the cancellation one more answer. */
    long refundRetries() {
        return sent.stream().filter(Sent.RefundRetried.class::isInstance).count();
    }

    Stream<Booked> charges() {
        return books.stream().filter(line -> line.kind() == Booked.Kind.CHARGE);
    }

    Stream<Booked> ourCharges() {
        return charges().filter(Booked::ours);
    }

    Stream<Booked> refunds() {
        return books.stream().filter(line -> line.kind() == Booked.Kind.REFUND);
    }

    boolean hasHeard(Heard.Type type) {
        return heard.stream().anyMatch(outcome -> outcome.type() == type);
    }
}
