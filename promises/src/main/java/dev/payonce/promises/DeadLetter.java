package dev.payonce.promises;

import org.jspecify.annotations.Nullable;

/** An event that the service refused, and why. One that names no event excuses none. */
public record DeadLetter(String orderId, @Nullable String eventId, String reason) {

    boolean isConflict() {
        return reason.equals("order_conflict");
    }

    /** It says that the order may be another system's, which holds only until the order is released. */
    boolean setsAside() {
        return reason.equals("external_order") || reason.equals("snapshot_row");
    }
}
