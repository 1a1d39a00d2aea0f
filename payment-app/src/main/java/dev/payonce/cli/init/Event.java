package dev.payonce.cli.init;

import dev.payonce.cli.preview.Preview;
import dev.payonce.payment.Refusal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record that a producer wrote, as the decoder lists it.
 *
 * @param index among the records that were read
 * @param fields each scalar's text by its place. They may be private, so only the places are ever printed
 */
record Event(int index, Role role, @Nullable String type, Map<String, String> fields) {
    enum Role {
        CHARGE,
        CANCEL,
        OTHER;

        static Role of(Preview.Entry entry) {
            if (entry.order().isPresent()
                    || entry.isRefusedFor(Refusal.Reason.BAD_AMOUNT)
                    || entry.isRefusedFor(Refusal.Reason.BAD_CURRENCY)) {
                return CHARGE;
            }
            return entry.event().isPresent() ? CANCEL : OTHER;
        }
    }

    Preview.Entry in(Preview preview) {
        return preview.entries().get(index);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Event event && index == event.index;
    }

    @Override
    public int hashCode() {
        return index;
    }

    @Override
    public String toString() {
        return "Event[" + index + "]";
    }
}
