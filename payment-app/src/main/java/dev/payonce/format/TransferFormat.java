package dev.payonce.format;

import static java.util.Objects.requireNonNull;

import dev.payonce.payment.BankTerms;
import dev.payonce.payment.State;
import dev.payonce.payment.Transfer;

/** The part of a stored payment that is open at the bank. */
final class TransferFormat {
    // Each stands where a window's kind does, so that a release which does not know it stops instead of misreading it.
    private static final int TERMS_FOLLOW = 16;
    private static final int SURVEY_FOLLOWS = 17;
    private static final int CLAIM_FOLLOWS = 18;

    private TransferFormat() {}

    static void write(Writer out, Transfer transfer) {
        Transfer.Window window = transfer.window();
        Transfer.Evidence evidence = transfer.evidence();
        Transfer.Retry retry = transfer.retry();
        out.number(transfer.leg()).number(transfer.since()).number(transfer.attempt());
        if (window.terms() != null) {
            out.number(TERMS_FOLLOW).terms(window.terms());
        }
        if (transfer.survey() != null) {
            out.number(SURVEY_FOLLOWS)
                    .number(transfer.survey().begunAt())
                    .number(transfer.survey().nextLeg());
        }
        if (transfer.claimedId() != null) {
            out.number(CLAIM_FOLLOWS).text(transfer.claimedId());
        }
        out.choice(window.kind()).number(window.openedAt());
        out.choice(evidence.finding()).number(evidence.quietAt()).text(evidence.reason());
        out.number(retry.dueAt()).flag(retry.lookUp()).number(retry.count());
    }

    static Transfer read(Reader in) {
        int leg = in.count();
        long since = in.number();
        int attempt = in.count();
        BankTerms terms = null;
        Transfer.Survey survey = null;
        String claimedId = null;
        int next = in.count();
        for (; next >= TERMS_FOLLOW; next = in.count()) {
            switch (next) {
                case TERMS_FOLLOW -> terms = in.terms();
                case SURVEY_FOLLOWS -> survey = new Transfer.Survey(in.number(), in.count());
                case CLAIM_FOLLOWS -> claimedId = in.text();
                default -> throw new IllegalStateException("Unknown part of a transfer " + next);
            }
        }
        Transfer.Window.Kind kind = requireNonNull(Reader.optionalChoice(Transfer.Window.Kind.values(), next));
        return new Transfer(
                leg,
                since,
                attempt,
                new Transfer.Window(kind, in.number(), terms),
                new Transfer.Evidence(in.choice(Transfer.Finding.values()), in.number(), in.optionalText()),
                new Transfer.Retry(in.number(), in.flag(), in.count()),
                survey,
                claimedId);
    }

    /** Terms are announced by an absent event id, on which a release that knows of none stops. */
    static void write(Writer out, State.Cancellation cancellation) {
        if (cancellation.terms() != null) {
            out.text(null).terms(cancellation.terms());
        }
        out.text(cancellation.eventId()).number(cancellation.datedAt());
    }

    static State.Cancellation readCancellation(Reader in) {
        String eventId = in.optionalText();
        BankTerms terms = eventId == null ? in.terms() : null;
        return new State.Cancellation(eventId == null ? in.text() : eventId, in.number(), terms);
    }
}
