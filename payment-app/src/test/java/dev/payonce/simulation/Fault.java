package dev.payonce.simulation;

/** What can go wrong. Each seed leaves some out and makes others common, so that rare pairs meet often. */
enum Fault {
    // At each turn of a task.
    CRASH(0.03),
    PAUSE(0.03),
    CUT_OFF(0.02),
    HAND_OVER(0.02),
    SLOW_COMMIT(0.2),
    SLOW_READ(0.1),
    /** An old owner goes on calling the bank, and never hears what has come into the log since. */
    OLD_OWNER_READS_NO_MORE(0.3),
    /** A partition has no owner for up to three key lifetimes. */
    LONG_DOWNTIME(0.15),

    // At each call.
    SLOW_CONNECTION(0.1),
    BANK_OUTAGE(0.03),
    THROTTLED(0.1),
    NOT_EXECUTED(0.1),
    REQUEST_LOST(0.15),
    ANSWER_LOST(0.2),
    LANDS_LATE(0.2),
    SHOWS_LATE(0.5),
    ERROR_STORED(0.2),
    ERROR_STORED_AFTER_EXECUTING(0.15),
    /** From this call on, the request gets a 400, whatever earlier calls did. */
    REFUSED(0.05),
    /** The same, at the worst moment: an earlier call has gone through, and no look-up shows it yet. */
    REFUSED_BEFORE_AN_ENTRY_SHOWS(0.3),
    DECLINED(0.15),
    PENDING(0.15),

    // At each event.
    OLD_RECORD(0.15),
    REDELIVERY(0.25),
    NEW_EVENT_ID(0.1),
    CONFLICTING_AMOUNT(0.05),
    REUSED_EVENT_ID(0.05),
    /** The record of an order from before {@code CHARGE_FROM} or from a snapshot is long in coming. */
    OLD_ORDER_LATE(0.3),
    /** It never comes, as when retention has removed it. */
    OLD_ORDER_REMOVED(0.2),
    SMALL_CANCELLATION(0.12),
    OTHER_SPELLING(0.2),
    RECORD_FROM_THE_FUTURE(0.05),
    /** It was read under a key lifetime that has since been lowered, because the bank's is shorter. */
    LOGGED_LIFETIME_TOO_LONG(0.05),
    /** It is read, or its partition is taken, by an instance that takes a whole ledger for incomplete. */
    NEEDLESS_DOUBT(0.03),

    // At each of an operator's visits to an open payment.
    WRONG_ID_CONFIRMED(0.15),
    WRONGLY_WRITTEN_OFF(0.15),
    /** The owner is paused and replaced, and wakes without hearing of that. */
    FROZEN_AT_A_WRITE_OFF(0.8);

    final double usualRate;

    Fault(double usualRate) {
        this.usualRate = usualRate;
    }
}
