package dev.payonce.outbox.tree;

import dev.payonce.payment.Refusal;
import dev.payonce.payment.Refusal.Reason;
import dev.payonce.registry.SchemaId;
import org.jspecify.annotations.Nullable;

/** Ends decoding early. It has no stack trace, so a storm of bad records stays cheap. */
public final class Undecodable extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Refusal refusal;
    private final transient @Nullable SchemaId awaited;

    public Undecodable(Reason reason, String detail) {
        this(new Refusal(reason, detail), null);
    }

    private Undecodable(Refusal refusal, @Nullable SchemaId awaited) {
        super(null, null, false, false);
        this.refusal = refusal;
        this.awaited = awaited;
    }

    public static Undecodable unreadable(String detail) {
        return new Undecodable(Reason.UNREADABLE, detail);
    }

    static Undecodable awaiting(SchemaId schema) {
        return new Undecodable(new Refusal(Reason.UNREADABLE, "The registry has not answered."), schema);
    }

    public Refusal refusal() {
        return refusal;
    }

    /** Set if the record is not refused, and only has to wait for this schema. */
    public @Nullable SchemaId awaited() {
        return awaited;
    }
}
