package dev.payonce.deadletters;

import dev.payonce.payment.Refusal.Reason;
import java.time.Instant;
import java.util.Collection;
import java.util.Set;

/**
 * Which dead letters are meant. Times and offsets are those on the dead-letter topic, and every bound is included.
 *
 * @param reasons empty for all
 */
public record Selection(Set<Reason> reasons, Instant since, Instant until, long fromOffset, long toOffset) {
    public static final Selection ALL = new Selection(Set.of(), Instant.MIN, Instant.MAX, 0, Long.MAX_VALUE);

    public Selection withReasons(Collection<Reason> chosen) {
        return new Selection(Set.copyOf(chosen), since, until, fromOffset, toOffset);
    }

    public Selection withOffsets(long from, long to) {
        return new Selection(reasons, since, until, from, to);
    }

    boolean matches(DeadLetter letter) {
        return (reasons.isEmpty() || reasons.contains(letter.reason()))
                && !letter.writtenAt().isBefore(since)
                && !letter.writtenAt().isAfter(until);
    }
}
