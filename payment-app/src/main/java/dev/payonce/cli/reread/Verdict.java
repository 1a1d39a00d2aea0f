package dev.payonce.cli.reread;

/** What becomes of a record on an orders topic. Those that are handed to the service go in this order. */
enum Verdict {
    /** These go first, so that the ledger knows an order as external before a repeat or a cancellation comes. */
    OLD(true, "Events from before CHARGE_FROM, whose orders become external"),
    ORDER(true, "Orders, each charged unless the ledger knows it or it is from a snapshot"),
    SEQUEL(true, "Cancellations"),
    REFUSED(true, "Records that become dead letters"),
    HAS_LETTER(false, "Left to dead-letters replay, because they have a dead letter"),
    OUTSIDE(false, "Left out by --since or --until"),
    UNMAPPED(false, "Of a chosen type that the settings do not list"),
    NOT_CHOSEN(false, "Other records");

    final boolean handedOver;
    final String label;

    Verdict(boolean handedOver, String label) {
        this.handedOver = handedOver;
        this.label = label;
    }
}
