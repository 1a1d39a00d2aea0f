package dev.payonce.ledger;

import dev.payonce.format.Due;
import dev.payonce.payment.Payment;
import java.util.function.Predicate;

/** One partition's payments, with the open ones indexed by when they are due. */
public interface PaymentStore {
    /** The stored payment, or an unseen one. */
    Payment get(String orderId);

    /** Replaces {@code stored}, which is what {@link #get} would return, by {@code next}. */
    void replace(Payment stored, Payment next);

    /** Shows the visitor the open payments due at or after {@code from}, earliest first, while it returns true. */
    void scanDue(long from, Predicate<Due> visitor);
}
