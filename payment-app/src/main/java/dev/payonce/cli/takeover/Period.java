package dev.payonce.cli.takeover;

import java.time.Instant;

/**
 * From {@code since} up to, but not at, {@code until}, by the time of an order's record.
 *
 * @param orSetAside whether an order whose record is gone goes by when it was set aside; otherwise it is in no period
 */
public record Period(Instant since, Instant until, boolean orSetAside) {
    public static final Period ALWAYS = new Period(Instant.MIN, Instant.MAX, true);

    public Period {
        if (!since.isBefore(until)) {
            throw new IllegalArgumentException("--since must be before --until.");
        }
    }

    boolean canDate(ExternalOrder order) {
        return orSetAside || order.recordTime().isPresent();
    }

    boolean holds(ExternalOrder order) {
        Instant time = order.recordTime().orElse(order.setAsideAt());
        return canDate(order) && !time.isBefore(since) && time.isBefore(until);
    }
}
