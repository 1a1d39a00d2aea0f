package dev.payonce.cli.reread;

import dev.payonce.outbox.TypeNames;
import java.time.Instant;
import java.util.List;

/** Which records the operator means. Both bounds are included. */
public record Choice(List<String> types, Instant since, Instant until) {
    /** As CHARGE_EVENT does, whatever the case and separators. */
    boolean names(String type) {
        String folded = TypeNames.fold(type);
        return types.stream().anyMatch(chosen -> TypeNames.fold(chosen).equals(folded));
    }

    boolean spans(long timestamp) {
        Instant at = Instant.ofEpochMilli(timestamp);
        return !at.isBefore(since) && !at.isAfter(until);
    }
}
