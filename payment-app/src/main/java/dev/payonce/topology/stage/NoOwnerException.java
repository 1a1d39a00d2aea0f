package dev.payonce.topology.stage;

/** The part of the ledger that was asked about has no running owner within reach. Asking again soon may succeed. */
public final class NoOwnerException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public NoOwnerException(String why) {
        super(why, null, false, false);
    }
}
