package dev.payonce.payment;

/**
 * When a decision is made, in epoch milliseconds.
 *
 * @param ownedSince when the decider took the payment over; its predecessor may have made calls that left no trace
 * @param refusalStands whether the bank's answers for other orders bear out that it refused this one for its own fault
 */
public record Moment(long now, long ownedSince, boolean refusalStands) {}
