package dev.payonce.cli.reread;

import dev.payonce.outbox.tree.LooseName;
import java.text.Normalizer;
import java.time.Instant;
import java.util.List;

/** Which records the operator means. Both bounds are included. */
public record Choice(List<String> types, Instant since, Instant until) {
    /** As CHARGE_EVENT does, whatever the case and separators. */
    boolean names(String type) {
        String folded = fold(type);
        return types.stream().anyMatch(chosen -> fold(chosen).equals(folded));
    }

    boolean spans(long timestamp) {
        Instant at = Instant.ofEpochMilli(timestamp);
        return !at.isBefore(since) && !at.isAfter(until);
    }

    private static String fold(String type) {
        return LooseName.fold(Normalizer.normalize(type, Normalizer.Form.NFKC).strip());
    }
}
