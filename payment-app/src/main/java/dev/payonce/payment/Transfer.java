package dev.payonce.payment;

import org.jspecify.annotations.Nullable;

/**
 * One movement of money that the bank has yet to settle. {@link TransferMachine} sees it through.
 *
 * @param leg 0 for the charge, 1 for the refund, and one more each time an operator retries a failed refund
 * @param since when this leg began
 * @param attempt picks the idempotency key
 * @param survey absent until the order's other refunds have to be looked up
 * @param claimedId the bank's id under which an operator says that it has succeeded, until the bank has been asked
 */
public record Transfer(
        int leg,
        long since,
        int attempt,
        Window window,
        Evidence evidence,
        Retry retry,
        @Nullable Survey survey,
        @Nullable String claimedId) {
    public static final int CHARGE = 0;
    public static final int FIRST_REFUND = 1;

    /** A ledger that has lost count of a refund's tries looks up every one that there can be. */
    public static final int LAST_REFUND = 8;

    public Transfer(int leg, long since, int attempt, Window window, Evidence evidence, Retry retry) {
        this(leg, since, attempt, window, evidence, retry, null, null);
    }

    static Transfer begin(int leg, long datedAt, @Nullable BankTerms terms, long now) {
        return new Transfer(leg, now, 0, new Window(Window.Kind.FIRST, datedAt, terms), Evidence.NONE, Retry.at(now));
    }

    /**
     * The stretch of time in which keys may be sent. Every owner of the payment agrees on it, through the log.
     *
     * @param terms those under which it was opened, which fix its end; without them, each owner's own do
     */
    public record Window(Kind kind, long openedAt, @Nullable BankTerms terms) {
        public Window(Kind kind, long openedAt) {
            this(kind, openedAt, null);
        }

        /** Whether it closed before anyone could send in it. */
        boolean isNominal() {
            return openedAt == LedgerInput.LONG_AGO;
        }

        /** Stored by position: add at the end. */
        public enum Kind {
            FIRST,
            REQUESTED,
            RENEWED
        }
    }

    /**
     * What the bank's answers so far amount to.
     *
     * @param quietAt from when a look-up shows whatever the calls so far did
     * @param reason why it was refused or written off
     */
    public record Evidence(
            Finding finding, long quietAt, @Nullable String reason) {
        static final Evidence NONE = new Evidence(Finding.NOTHING, 0, null);

        Evidence plus(Finding news, long newsQuietAt, @Nullable String newsReason) {
            long quiet = Math.max(quietAt, newsQuietAt);
            return finding == Finding.WRITTEN_OFF && news != Finding.ACCEPTED
                    ? new Evidence(finding, quiet, reason)
                    : new Evidence(news, quiet, newsReason);
        }
    }

    /** Stored by position: add at the end. */
    public enum Finding {
        NOTHING,
        /** A call may have been executed. */
        MAYBE_EXECUTED,
        /** The bank replayed an error, so this key can do nothing more. */
        KEY_SPENT,
        /** The bank refused the request, which is final unless an earlier call got through. */
        REFUSED,
        /** The bank has it and has not made up its mind. */
        ACCEPTED,
        /** An operator says that the bank declined it. */
        WRITTEN_OFF,
        /** The bank holds other money under our reference. */
        FOREIGN,
        /** It was cancelled before it had a window, so it only remains to ask whether it was made earlier. */
        WITHDRAWN
    }

    /**
     * A round of look-ups for the other tries of a refund, from the last to the first.
     *
     * @param nextLeg 0 once all have been looked up, and none has moved money
     */
    public record Survey(long begunAt, int nextLeg) {}

    /** The next call: when, whether it must be a look-up, and how many have come to nothing before it. */
    public record Retry(long dueAt, boolean lookUp, int count) {
        static Retry at(long dueAt) {
            return new Retry(dueAt, false, 0);
        }
    }

    public boolean isRefund() {
        return leg != CHARGE;
    }

    boolean inDoubt() {
        return evidence.finding() != Finding.NOTHING && evidence.finding() != Finding.ACCEPTED;
    }

    Transfer with(Evidence next) {
        return new Transfer(leg, since, attempt, window, next, retry, survey, claimedId);
    }

    Transfer with(Window next) {
        return new Transfer(leg, since, attempt, next, evidence, retry, survey, claimedId);
    }

    Transfer with(Retry next) {
        return new Transfer(leg, since, attempt, window, evidence, next, survey, claimedId);
    }

    Transfer with(Survey next) {
        return new Transfer(leg, since, attempt, window, evidence, retry, next, claimedId);
    }

    Transfer claiming(@Nullable String id) {
        return new Transfer(leg, since, attempt, window, evidence, retry, survey, id);
    }

    /** The leg that the next look-up is about. */
    int legInQuestion() {
        return survey == null || survey.nextLeg() == 0 ? leg : survey.nextLeg();
    }

    /** Only a permit could have let anyone send it, and none that has been asked for is ever forgotten. */
    Transfer withdrawnIfUnsent() {
        return window.isNominal() && evidence.finding() == Finding.NOTHING
                ? with(new Evidence(Finding.WITHDRAWN, 0, null))
                : this;
    }

    /** For when a look-up has shown that no call so far moved money, or still can. */
    Transfer afresh(int nextAttempt, Window nextWindow) {
        return new Transfer(leg, since, nextAttempt, nextWindow, Evidence.NONE, retry, survey, claimedId);
    }
}
