package dev.payonce.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.format.Due;
import dev.payonce.format.PaymentFormat;
import dev.payonce.ledger.PaymentStore;
import dev.payonce.payment.Payment;
import java.util.function.Predicate;

/** The ledger's two stores, in the real formats. */
record ModelPaymentStore(ModelStore payments, ModelStore due) implements PaymentStore {
    @Override
    public Payment get(String orderId) {
        byte[] stored = payments.get(orderId.getBytes(UTF_8));
        return stored == null ? Payment.unseen(orderId) : PaymentFormat.read(orderId, stored);
    }

    @Override
    public void replace(Payment stored, Payment next) {
        if (!stored.equals(get(next.orderId()))) {
            throw new Broken("StoredAsClaimed: the store does not hold " + stored);
        }
        payments.put(next.orderId().getBytes(UTF_8), PaymentFormat.write(next));
        Due.of(stored).ifPresent(entry -> due.put(entry.key(), null));
        Due.of(next).ifPresent(entry -> due.put(entry.key(), entry.value()));
    }

    @Override
    public void scanDue(long from, Predicate<Due> visitor) {
        for (var entry : due.from(Due.firstKeyAt(from)).entrySet()) {
            if (!visitor.test(Due.read(entry.getKey().get(), entry.getValue()))) {
                return;
            }
        }
    }
}
