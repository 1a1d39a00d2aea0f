package dev.payonce.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.Payment;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class RoundTripTest {
    private static final int SEEDS = 2_000;

    @Test
    void anyPaymentComesBack() {
        assertComesBack(Payment.class, payment -> PaymentFormat.read(payment.orderId(), PaymentFormat.write(payment)));
    }

    @Test
    void anyEnvelopeComesBack() {
        assertComesBack(Envelope.class, envelope -> EnvelopeFormat.read(EnvelopeFormat.write(envelope)));
    }

    @Test
    void anySmallRecordComesBack() {
        assertComesBack(Due.class, due -> Due.read(due.key(), due.value()));
        assertComesBack(ProcessedEvent.class, seen -> ProcessedEvent.read(seen.toBytes()));
        assertComesBack(PinnedSettings.class, founding -> PinnedSettings.read(founding.toBytes()));
        assertComesBack(Binding.class, binding -> Binding.read(binding.toBytes()));
    }

    @Test
    void dueKeysSortByTime() {
        for (long seed = 0; seed < SEEDS; seed++) {
            Due any = new Samples(seed).any(Due.class);
            Due due = new Due(any.at() >>> 2, any.orderId(), any.since());

            assertThat(Arrays.compareUnsigned(Due.firstKeyAt(due.at()), due.key()))
                    .isNotPositive();
            assertThat(Arrays.compareUnsigned(due.key(), Due.firstKeyAt(due.at() + 1)))
                    .isNegative();
        }
    }

    private static <T> void assertComesBack(Class<T> type, UnaryOperator<T> writeAndRead) {
        for (long seed = 0; seed < SEEDS; seed++) {
            T value = new Samples(seed).any(type);
            assertThat(writeAndRead.apply(value)).as("seed %d", seed).isEqualTo(value);
        }
    }
}
