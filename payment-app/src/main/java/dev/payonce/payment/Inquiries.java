package dev.payonce.payment;

import static java.util.Objects.requireNonNull;

import dev.payonce.payment.BankAnswer.Entry;
import dev.payonce.payment.BankAnswer.Found;
import dev.payonce.payment.BankAnswer.Standing;
import dev.payonce.payment.Transfer.Finding;
import dev.payonce.payment.Transfer.Retry;
import dev.payonce.payment.Transfer.Survey;
import dev.payonce.payment.TransferMachine.Declined;
import dev.payonce.payment.TransferMachine.Moved;
import dev.payonce.payment.TransferMachine.Progress;
import dev.payonce.payment.TransferMachine.StillOpen;
import java.util.List;
import java.util.Locale;

/**
 * Stands before {@link TransferMachine}, and asks the bank about what may be untrue: an operator's word, the failure of
 * a refund's earlier tries, and the silence of an incomplete ledger. It makes only look-ups, so any owner may repeat them.
 *
 * @param incomplete whether the ledger may have lost calls that were made in its name
 */
record Inquiries(TransferMachine transfers, boolean incomplete) {
    /** {@code subject} is that of {@link Transfer#legInQuestion}. */
    BankCall nextCall(Transfer transfer, BankCall.Subject subject, long now) {
        if (subject.leg() != transfer.leg()) {
            return new BankCall.LookUp(subject, now);
        }
        BankCall call = transfers.nextCall(transfer, subject, now);
        // Some look-ups stay plain, lest a bank that never answers for an id hold the payment up.
        boolean aboutClaim = transfer.claimedId() != null && transfer.retry().count() % 3 != 2;
        return aboutClaim && call instanceof BankCall.LookUp
                ? new BankCall.LookUp(subject, now, transfer.claimedId())
                : call;
    }

    /** Notes in the draft what the bank has made of an operator's word. */
    Progress answered(Draft draft, Transfer transfer, BankCall call, BankAnswer answer, Moment moment) {
        if (!(call instanceof BankCall.LookUp lookUp)) {
            return withVerdict(draft, transfer, transfers.answered(transfer, call, answer, moment));
        } else if (call.subject().leg() != transfer.leg()) {
            return afterOtherTry(transfer, call.subject(), answer, moment.now());
        } else if (lookUp.claimedId() == null || !lookUp.claimedId().equals(transfer.claimedId())) {
            return withVerdict(draft, transfer, afterLookUp(transfer, lookUp, answer, moment));
        }
        String id = lookUp.claimedId();
        List<Entry> entries = answer instanceof Entry entry ? List.of(entry) : entriesOf(answer);
        Entry claimed = entries.stream()
                .filter(entry -> entry.id().equals(id))
                .findFirst()
                .orElse(null);
        String objection;
        if (claimed != null && !claimed.isFor(call.subject().amount())) {
            objection = "it is for another amount or currency";
        } else if (claimed != null && claimed.standing() == Standing.SUCCEEDED) {
            return withVerdict(draft, transfer, new Moved(id, null));
        } else if (claimed != null) {
            objection = "it is " + claimed.standing().name().toLowerCase(Locale.ROOT);
        } else if (answer instanceof BankAnswer.Refused refused) {
            objection = refused.reason().replace('_', ' ');
        } else if (answer instanceof Found || answer instanceof Entry) {
            objection = "it is not under this reference";
        } else {
            return afterLookUp(transfer, lookUp, answer, moment);
        }
        draft.note(Step.Kind.BANK_DISAGREES, id + ": " + objection);
        return new StillOpen(transfers.askedAgain(transfer.claiming(null), moment.now()), null);
    }

    /** Holds back whatever would follow from "no money has moved", until that can be trusted. */
    private Progress afterLookUp(Transfer transfer, BankCall.LookUp lookUp, BankAnswer answer, Moment moment) {
        if (answer instanceof Found && entriesOf(answer).stream().noneMatch(Inquiries::movesMoney)) {
            // The last calls of the ledger that was lost may be yet to show.
            long trustedFrom =
                    incomplete ? moment.ownedSince() + transfers.terms().landing(transfer.window()) : Long.MIN_VALUE;
            int lastTry = incomplete && transfer.isRefund() ? Transfer.LAST_REFUND : transfer.leg() - 1;
            Survey survey = transfer.survey();
            if (lookUp.issuedAt() < trustedFrom) {
                return new StillOpen(transfer.with(new Retry(Math.max(trustedFrom, moment.now()), true, 0)), null);
            } else if (lastTry >= Transfer.FIRST_REFUND && (survey == null || survey.begunAt() < trustedFrom)) {
                return surveying(transfer, lookUp.issuedAt(), lastTry, moment.now());
            }
        }
        return transfers.answered(transfer, lookUp, answer, moment);
    }

    private Progress afterOtherTry(Transfer transfer, BankCall.Subject other, BankAnswer answer, long now) {
        int count = transfer.retry().count();
        Transfer later =
                transfer.with(new Retry(now + transfers.terms().pollDelay(other.orderId(), count), true, count + 1));
        if (!(answer instanceof Found)) {
            return new StillOpen(later, new Step(now, Step.Kind.OTHER_TRY, other.reference() + " cannot be looked up"));
        }
        for (Entry entry : entriesOf(answer)) {
            if (entry.standing() == Standing.SUCCEEDED && entry.isFor(other.amount())) {
                return new Moved(entry.id(), new Step(now, Step.Kind.OTHER_TRY, other.reference() + " has succeeded"));
            }
        }
        return entriesOf(answer).stream().anyMatch(Inquiries::movesMoney)
                ? new StillOpen(later, new Step(now, Step.Kind.OTHER_TRY, other.reference() + " may move money"))
                : surveying(transfer, requireNonNull(transfer.survey()).begunAt(), other.leg() - 1, now);
    }

    private Progress surveying(Transfer transfer, long begunAt, int leg, long now) {
        Survey survey = new Survey(begunAt, leg == transfer.leg() ? leg - 1 : leg);
        return new StillOpen(transfers.askedAgain(transfer.with(survey), now), null);
    }

    private static Progress withVerdict(Draft draft, Transfer before, Progress progress) {
        boolean writtenOff = before.evidence().finding() == Finding.WRITTEN_OFF;
        String claimedId = before.claimedId();
        if (progress instanceof Moved moved && (writtenOff || claimedId != null)) {
            Step.Kind verdict = moved.bankId().equals(claimedId) ? Step.Kind.BANK_AGREES : Step.Kind.BANK_DISAGREES;
            draft.note(verdict, "it has succeeded as " + moved.bankId());
        } else if (progress instanceof Declined && (writtenOff || claimedId != null)) {
            draft.note(writtenOff ? Step.Kind.BANK_AGREES : Step.Kind.BANK_DISAGREES, "no money has moved");
        } else if (writtenOff
                && progress instanceof StillOpen open
                && open.transfer().evidence().finding() == Finding.ACCEPTED) {
            draft.note(Step.Kind.BANK_DISAGREES, "it is pending");
        }
        return progress;
    }

    private static List<Entry> entriesOf(BankAnswer answer) {
        return answer instanceof Found found ? found.entries() : List.of();
    }

    private static boolean movesMoney(Entry entry) {
        return entry.standing() != Standing.DECLINED;
    }
}
