package dev.payonce.topology.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.format.Due;
import dev.payonce.format.PaymentFormat;
import dev.payonce.ledger.PaymentStore;
import dev.payonce.payment.Payment;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/** Keeps payments in the task's {@code payments} and {@code due-payments} stores. */
public record StreamsPaymentStore(KeyValueStore<Bytes, byte[]> payments, KeyValueStore<Bytes, byte[]> due)
        implements PaymentStore {

    @Override
    public Payment get(String orderId) {
        byte[] stored = payments.get(keyOf(orderId));
        return stored == null ? Payment.unseen(orderId) : PaymentFormat.read(orderId, stored);
    }

    @Override
    public void replace(Payment stored, Payment next) {
        payments.put(keyOf(next.orderId()), PaymentFormat.write(next));
        Optional<Due> before = Due.of(stored);
        Optional<Due> after = Due.of(next);
        if (!before.equals(after)) {
            // delete() would first read the old value, to return it.
            before.ifPresent(entry -> due.put(Bytes.wrap(entry.key()), null));
            after.ifPresent(entry -> due.put(Bytes.wrap(entry.key()), entry.value()));
        }
    }

    @Override
    public void scanDue(long from, Predicate<Due> visitor) {
        try (KeyValueIterator<Bytes, byte[]> entries = due.range(Bytes.wrap(Due.firstKeyAt(from)), null)) {
            while (entries.hasNext()) {
                KeyValue<Bytes, byte[]> entry = entries.next();
                if (!visitor.test(Due.read(entry.key.get(), entry.value))) {
                    return;
                }
            }
        }
    }

    private static Bytes keyOf(String orderId) {
        return Bytes.wrap(orderId.getBytes(UTF_8));
    }
}
