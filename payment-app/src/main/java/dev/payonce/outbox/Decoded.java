package dev.payonce.outbox;

import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Refusal;
import dev.payonce.registry.SchemaId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a record on the orders topic turned out to be. */
public sealed interface Decoded {
    /** An order event; {@code snapshot} if the connector read its row from the table rather than from the log. */
    record Event(OrderEvent event, boolean snapshot) implements Decoded {}

    /** Not an order event. Only one of another type has a {@code type}, which is as the record spells it. */
    record Skipped(Why why, @Nullable String type) implements Decoded {
        public enum Why {
            OTHER_TYPE,
            UPDATE,
            DELETE,
            HEARTBEAT,
            EMPTY;

            public String code() {
                return name().toLowerCase(Locale.ROOT);
            }
        }

        public static Skipped as(Why why) {
            return new Skipped(why, null);
        }
    }

    record Refused(Refusal refusal) implements Decoded {}

    /** Avro whose schema the registry has not yet given or denied. Decode it again later. */
    record AwaitingSchema(SchemaId schema) implements Decoded {}
}
