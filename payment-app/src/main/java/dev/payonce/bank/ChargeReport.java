package dev.payonce.bank;

import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import org.jspecify.annotations.Nullable;

/** What came of asking for a charge by the bank's id. */
public sealed interface ChargeReport {
    /** The entry if it bears this charge's reference, and a refusal if it is known not to or cannot be checked. */
    default BankAnswer asAnswerAbout(BankCall.Charge charge) {
        if (this instanceof Known known) {
            return charge.reference().equals(known.reference())
                    ? new BankAnswer.Entry(known.id(), known.amount(), known.currency(), known.standing(), null)
                    : new BankAnswer.Refused("it_has_another_reference");
        } else if (this instanceof Unanswered unanswered) {
            return new BankAnswer.Unknown(unanswered.detail());
        }
        return new BankAnswer.Refused(
                this instanceof NoSuchCharge ? "no_such_charge" : "it_cannot_be_checked_by_its_id");
    }

    /**
     * The bank has it.
     *
     * @param reference null if it has none, as a charge of another system may
     * @param amount in ISO 4217's minor units; what has been refunded is not taken off
     * @param currency in upper case
     */
    record Known(String id, @Nullable String reference, long amount, String currency, BankAnswer.Standing standing)
            implements ChargeReport {}

    /** The bank says that no charge has this id. */
    record NoSuchCharge() implements ChargeReport {}

    /** This bank cannot be asked so, or its answer can be read two ways. The charge may exist. */
    record CannotTell(String detail) implements ChargeReport {}

    /** The call failed, and another may not. */
    record Unanswered(String detail) implements ChargeReport {
        public static Unanswered after(BankAnswer failure) {
            if (failure instanceof BankAnswer.NotExecuted notExecuted) {
                return new Unanswered(notExecuted.detail());
            }
            return new Unanswered(failure instanceof BankAnswer.Unknown unknown ? unknown.detail() : "rate limited");
        }
    }
}
