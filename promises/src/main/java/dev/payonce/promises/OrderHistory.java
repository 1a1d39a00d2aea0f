package dev.payonce.promises;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** All the evidence about one order, under every spelling of its id. */
public record OrderHistory(
        String orderId, List<Sent> sent, List<Booked> books, List<Heard> heard, List<DeadLetter> deadLetters) {

    /** Leaves out each outcome that only repeats an earlier one, where a lost ledger allows for that. */
    OrderHistory withoutRetold() {
        if (!lostItsLedger()) {
            return this;
        }
        List<Heard> news = new ArrayList<>();
        for (Heard outcome : heard) {
            if (news.stream().noneMatch(outcome::retells)) {
                news.add(outcome);
            }
        }
        return new OrderHistory(orderId, sent, books, news, deadLetters);
    }

    boolean lostItsLedger() {
        return sent.stream().anyMatch(Sent.LedgerLost.class::isInstance);
    }

    boolean wasImported() {
        return sent.stream().anyMatch(Sent.Imported.class::isInstance);
    }

    /** Whether it was released since the ledger was last lost. */
    boolean standsReleased() {
        boolean released = false;
        for (Sent event : sent) {
            released = event instanceof Sent.Released || (released && !(event instanceof Sent.LedgerLost));
        }
        return released;
    }

    long writeOffs(Booked.Kind kind) {
        return sent.stream()
                .filter(event -> event instanceof Sent.WrittenOff writtenOff && writtenOff.kind() == kind)
                .count();
    }

    /** Whether it is the previous system's until an operator says otherwise, as far as the ledger can know. */
    boolean standsAside() {
        return !standsReleased()
                && (creations().anyMatch(created -> created.origin() == Sent.Origin.BEFORE_CHARGE_FROM)
                        || deadLetters.stream().anyMatch(DeadLetter::setsAside));
    }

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

    Stream<Booked> refundableCharges() {
        return wasImported() ? charges() : ourCharges();
    }

    Stream<Booked> ourRefunds() {
        return refunds().filter(Booked::ours);
    }

    Stream<Booked> refunds() {
        return books.stream().filter(line -> line.kind() == Booked.Kind.REFUND);
    }

    boolean hasHeard(Heard.Type type) {
        return heard.stream().anyMatch(outcome -> outcome.type() == type);
    }
}
