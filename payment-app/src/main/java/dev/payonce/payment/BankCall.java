package dev.payonce.payment;

import org.jspecify.annotations.Nullable;

/** A request to the bank. Making any of these twice is harmless. */
public sealed interface BankCall {
    Subject subject();

    /** Whether it is too late for this call to leave. */
    default boolean hasLapsed(long now) {
        return false;
    }

    /** The transfer that a call is about. Its {@code reference} is the same for every attempt. */
    sealed interface Subject {
        String orderId();

        int leg();

        String reference();

        Money amount();
    }

    record Charge(String orderId, String reference, Money amount, Payer payer) implements Subject {
        @Override
        public int leg() {
            return Transfer.CHARGE;
        }
    }

    record Refund(String orderId, int leg, String reference, Money amount, String chargeId) implements Subject {}

    /** Moves the money. It must not leave at or after {@code sendBy}, when the bank may be about to forget the key. */
    record Send(Subject subject, String key, long sendBy) implements BankCall {
        @Override
        public boolean hasLapsed(long now) {
            return now >= sendBy;
        }
    }

    /**
     * Asks what the bank holds under the reference. It leaves no earlier than {@code issuedAt}.
     *
     * @param claimedId an id that an operator has given for it, which an adapter ignores
     */
    record LookUp(Subject subject, long issuedAt, @Nullable String claimedId) implements BankCall {
        public LookUp(Subject subject, long issuedAt) {
            this(subject, issuedAt, null);
        }
    }
}
