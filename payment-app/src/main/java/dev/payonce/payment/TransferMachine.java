package dev.payonce.payment;

import dev.payonce.payment.BankAnswer.Entry;
import dev.payonce.payment.BankAnswer.Standing;
import dev.payonce.payment.Transfer.Evidence;
import dev.payonce.payment.Transfer.Finding;
import dev.payonce.payment.Transfer.Retry;
import dev.payonce.payment.Transfer.Window;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gets one charge or refund settled, exactly once, by a bank that can fail in any way.
 *
 * <p>Any decision here may be rolled back by a crash and made again by another owner, while the first still has calls
 * on the way. Three rules make that harmless:
 *
 * <ol>
 *   <li>A key leaves only within a window that is in the log, and that closes before the bank can forget the key.
 *       The log also says when it ends, so owners with different settings agree.
 *   <li>A key is left for the next only when the bank has replayed its error, and a look-up made after all its calls
 *       have landed finds nothing. Anyone else who sends it gets the same error, and follows.
 *   <li>A window is renewed only when a look-up made after all of its calls have landed finds nothing.
 * </ol>
 */
record TransferMachine(PaymentIds ids, BankTerms terms) {
    private static final int MOST_IDS_NOTED = 4;

    sealed interface Progress {}

    /** {@code alarm} says that the bank has moved money more than once. */
    record Moved(String bankId, @Nullable Step alarm) implements Progress {}

    record Declined(@Nullable String bankId, String reason) implements Progress {}

    /** It was withdrawn, and the bank has never had it. */
    record NeverMade() implements Progress {}

    record StillOpen(Transfer transfer, @Nullable Step step) implements Progress {}

    /** Still open, in a new window that must not be used until it is committed. */
    record NeedsPermit(Transfer transfer) implements Progress {}

    BankCall nextCall(Transfer transfer, BankCall.Subject subject, long now) {
        if (transfer.retry().lookUp() || !maySend(transfer, now)) {
            return new BankCall.LookUp(subject, now);
        }
        String key = ids.key(subject.orderId(), transfer.leg(), transfer.attempt());
        return new BankCall.Send(subject, key, terms.closesAt(transfer.window()));
    }

    private boolean maySend(Transfer transfer, long now) {
        Finding finding = transfer.evidence().finding();
        return (finding == Finding.NOTHING || finding == Finding.MAYBE_EXECUTED)
                && transfer.window().kind() != Window.Kind.REQUESTED
                && now < terms.closesAt(transfer.window());
    }

    Transfer permitted(Transfer transfer, LedgerInput.Permit permit, long now) {
        if (permit.leg() != transfer.leg()
                || permit.attempt() != transfer.attempt()
                || !transfer.window().equals(new Window(Window.Kind.REQUESTED, permit.openedAt(), permit.terms()))) {
            return transfer;
        }
        return transfer.with(new Window(Window.Kind.RENEWED, permit.openedAt(), permit.terms()))
                .with(Retry.at(now));
    }

    Transfer askedAgain(Transfer transfer, long now) {
        return transfer.with(new Retry(now, true, 0));
    }

    /** Stops sending. An old owner may not have heard, so it takes a look-up made after the window has ended. */
    Transfer writtenOff(Transfer transfer, String reason, long now) {
        long quietAt = terms.latestEndOf(transfer.window());
        return askedAgain(transfer.with(transfer.evidence().plus(Finding.WRITTEN_OFF, quietAt, reason)), now);
    }

    Progress answered(Transfer transfer, BankCall call, BankAnswer answer, Moment moment) {
        Turn turn = new Turn(transfer, call.subject(), moment, terms);
        if (call instanceof BankCall.LookUp lookUp) {
            return afterLookUp(turn, lookUp.issuedAt(), answer);
        }
        return afterSend(turn, answer);
    }

    private Progress afterSend(Turn turn, BankAnswer answer) {
        long now = turn.now();
        if (answer instanceof Entry entry && entry.isFor(turn.subject().amount())) {
            return onEntry(turn, entry, null);
        } else if (answer instanceof BankAnswer.Lapsed) {
            return turn.again(now, true, null);
        } else if (answer instanceof BankAnswer.NotExecuted || answer instanceof BankAnswer.Throttled) {
            return afterFailure(turn, answer, false);
        } else if (answer instanceof BankAnswer.ErrorReplayed) {
            return turn.learning(Finding.KEY_SPENT, now + turn.landing(), null)
                    .again(turn.backedOff(), true, turn.step(Step.Kind.ERROR_REPLAYED, null));
        } else if (answer instanceof BankAnswer.Refused refused) {
            // Even a first call may come just behind one from an old owner, which has yet to show.
            return turn.learning(Finding.REFUSED, now + turn.landing(), refused.reason())
                    .again(now, true, turn.step(Step.Kind.REQUEST_REFUSED, refused.reason()));
        }
        // The same key is the quickest way to learn more. If that has been tried, or cannot help, a look-up is next.
        boolean lookUp = turn.finding() != Finding.NOTHING
                || answer instanceof BankAnswer.KeyConflict
                || answer instanceof Entry;
        return afterFailure(turn.learning(Finding.MAYBE_EXECUTED, now + turn.landing(), null), answer, lookUp);
    }

    private Progress afterLookUp(Turn turn, long issuedAt, BankAnswer answer) {
        List<Entry> entries = answer instanceof BankAnswer.Found found ? found.entries() : List.of();
        Optional<Entry> ours = entries.stream()
                .filter(entry -> entry.isFor(turn.subject().amount()))
                .min(Comparator.comparing(Entry::standing));
        String twice = answer instanceof BankAnswer.Found found ? describeDuplicates(found.successes()) : null;
        if (ours.isPresent() && (twice == null || ours.get().standing() == Standing.SUCCEEDED)) {
            return onEntry(turn, ours.get(), twice == null ? null : turn.step(Step.Kind.FOREIGN_ENTRY, twice));
        }
        boolean quiet = issuedAt >= turn.quietAt();
        if (!(answer instanceof BankAnswer.Found)) {
            return afterFailure(turn, answer, false);
        } else if (turn.finding() == Finding.WRITTEN_OFF) {
            return quiet
                    ? turn.declined()
                    : turn.again(Math.max(turn.now(), Math.min(turn.polled(), turn.quietAt())), true, null);
        } else if (turn.finding() == Finding.REFUSED && turn.moment().refusalStands()) {
            return quiet ? turn.declined() : turn.lookAgainBy(turn.quietAt());
        } else if (entries.stream().anyMatch(entry -> entry.standing() != Standing.DECLINED)) {
            // Other money has moved for this order. It is not ours to report, and ours would be a second charge.
            boolean sendsNothing = turn.finding() == Finding.ACCEPTED || turn.finding() == Finding.WITHDRAWN;
            return turn.learning(sendsNothing ? turn.finding() : Finding.FOREIGN, 0, null)
                    .again(turn.polled(), true, turn.step(Step.Kind.FOREIGN_ENTRY, twice));
        } else if (turn.finding() == Finding.WITHDRAWN) {
            return new NeverMade();
        }
        // The other money is gone, or the refusal may have been one that every order got: sending resumes.
        boolean lifted = turn.finding() == Finding.FOREIGN || turn.finding() == Finding.REFUSED;
        return onNothingFound(lifted ? turn.learning(Finding.MAYBE_EXECUTED, 0, null) : turn, issuedAt);
    }

    private Progress onNothingFound(Turn turn, long issuedAt) {
        Transfer transfer = turn.transfer();
        Window window = transfer.window();
        boolean spent = turn.finding() == Finding.KEY_SPENT;
        if (turn.finding() == Finding.ACCEPTED) {
            return turn.again(turn.polled(), true, null);
        } else if (issuedAt >= terms.endOf(window)) {
            // Where a window came without terms, its successors say so too, for the sake of a write-off.
            BankTerms logged = window.terms() == null && !window.isNominal() ? null : terms;
            Window requested = new Window(Window.Kind.REQUESTED, turn.now(), logged);
            return new NeedsPermit(transfer.afresh(spent ? transfer.attempt() + 1 : transfer.attempt(), requested)
                    .with(Retry.at(terms.endOf(requested))));
        } else if (spent && window.kind() == Window.Kind.FIRST) {
            // In a renewed window the error may be an old one, which the bank could forget at any moment.
            if (issuedAt < turn.quietAt()) {
                return turn.lookAgainBy(turn.quietAt());
            }
            Transfer next = transfer.afresh(transfer.attempt() + 1, window).with(Retry.at(turn.now()));
            return new StillOpen(next, turn.step(Step.Kind.NEW_KEY, null));
        }
        return maySend(transfer, turn.now())
                ? turn.again(turn.backedOff(), false, null)
                : turn.lookAgainBy(terms.endOf(window));
    }

    private Progress onEntry(Turn turn, Entry entry, @Nullable Step alarm) {
        return switch (entry.standing()) {
            case SUCCEEDED -> new Moved(entry.id(), alarm);
            case DECLINED -> new Declined(entry.id(), Objects.requireNonNullElse(entry.reason(), "declined"));
            case PENDING ->
                turn.learning(Finding.ACCEPTED, 0, null).again(turn.polled(), true, turn.step(Step.Kind.PENDING, null));
        };
    }

    private Progress afterFailure(Turn turn, BankAnswer answer, boolean lookUp) {
        if (answer instanceof BankAnswer.Throttled throttled) {
            long delay = terms.throttledDelay(turn.subject().orderId(), turn.count(), throttled.retryAfterMillis());
            return turn.again(turn.now() + delay, lookUp, turn.step(Step.Kind.NOT_EXECUTED, "rate limited"));
        } else if (answer instanceof BankAnswer.NotExecuted notExecuted) {
            return turn.again(turn.backedOff(), lookUp, turn.step(Step.Kind.NOT_EXECUTED, notExecuted.detail()));
        }
        return turn.again(turn.backedOff(), lookUp, turn.step(Step.Kind.NO_ANSWER, describe(answer)));
    }

    private static @Nullable String describeDuplicates(List<String> successes) {
        if (successes.size() < 2) {
            return null;
        }
        List<String> noted = successes.subList(0, Math.min(successes.size(), MOST_IDS_NOTED));
        return successes.size() + " successes under one reference: " + String.join(", ", noted);
    }

    private static String describe(BankAnswer answer) {
        if (answer instanceof BankAnswer.Unknown unknown) {
            return unknown.detail();
        } else if (answer instanceof BankAnswer.KeyInUse) {
            return "an earlier call is still at work";
        } else if (answer instanceof BankAnswer.KeyConflict) {
            return "the bank knows the key with another body";
        }
        return "the answer does not fit the request";
    }

    /** One transfer at one moment, and the ways to leave it open. */
    private record Turn(Transfer transfer, BankCall.Subject subject, Moment moment, BankTerms terms) {
        long now() {
            return moment.now();
        }

        int count() {
            return transfer.retry().count();
        }

        Finding finding() {
            return transfer.evidence().finding();
        }

        /** From when a look-up shows what our calls did, and those of the previous owner, whatever its clock said. */
        long quietAt() {
            return Math.max(transfer.evidence().quietAt(), moment.ownedSince() + landing());
        }

        long landing() {
            return terms.landing(transfer.window());
        }

        long backedOff() {
            return now() + terms.retryDelay(subject.orderId(), count());
        }

        long polled() {
            return now() + terms.pollDelay(subject.orderId(), count());
        }

        Step step(Step.Kind kind, @Nullable String note) {
            return new Step(now(), kind, note);
        }

        Turn learning(Finding finding, long quietAt, @Nullable String reason) {
            Evidence evidence = transfer.evidence().plus(finding, quietAt, reason);
            return new Turn(transfer.with(evidence), subject, moment, terms);
        }

        Progress again(long dueAt, boolean lookUp, @Nullable Step step) {
            return new StillOpen(transfer.with(new Retry(dueAt, lookUp, count() + 1)), step);
        }

        Progress lookAgainBy(long conclusiveAt) {
            return again(Math.max(now(), Math.min(backedOff(), conclusiveAt)), true, null);
        }

        Progress declined() {
            return new Declined(null, Objects.requireNonNull(transfer.evidence().reason()));
        }
    }
}
