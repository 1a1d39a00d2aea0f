package dev.payonce.promises;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An outcome that a {@code read_committed} reader of the saga topic got. */
public record Heard(
        Type type,
        String eventId,
        String causedBy,
        String orderId,
        @Nullable Long amountMinor,
        @Nullable String currency,
        @Nullable String chargeId,
        @Nullable String reason) {

    public enum Type {
        COMPLETED("PaymentCompleted"),
        FAILED("PaymentFailed"),
        CANCELLED("PaymentCancelled"),
        REFUNDED("PaymentRefunded"),
        REFUND_FAILED("RefundFailed");

        private final String eventType;

        Type(String eventType) {
            this.eventType = eventType;
        }

        /** From the value of the {@code eventType} header. */
        public static Type of(String eventType) {
            return Arrays.stream(values())
                    .filter(type -> type.eventType.equals(eventType))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("No outcome is called " + eventType));
        }
    }

    /** Otherwise it answers a cancellation. */
    boolean answersCreation() {
        return type == Type.COMPLETED || type == Type.FAILED;
    }

    /** The cancellation came first, or before the order was released, so the creation gets no answer of its own. */
    boolean forestallsCreation() {
        return type == Type.CANCELLED && ("unknown_order".equals(reason) || "never_charged".equals(reason));
    }

    /** The same id, for the same matter. A cancellation may know less of its order the second time, or more. */
    boolean retells(Heard earlier) {
        return eventId.equals(earlier.eventId)
                && type == earlier.type
                && (type == Type.CANCELLED
                        || type == Type.FAILED
                        || (Objects.equals(amountMinor, earlier.amountMinor)
                                && Objects.equals(chargeId, earlier.chargeId)));
    }

    boolean states(long amountMinor, String currency) {
        return Long.valueOf(amountMinor).equals(this.amountMinor) && currency.equals(this.currency);
    }
}
