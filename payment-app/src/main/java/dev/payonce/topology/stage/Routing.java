package dev.payonce.topology.stage;

import dev.payonce.format.Envelope;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Refusal.Reason;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which inputs pass deduplication on their way to the ledger, and under which id. */
public final class Routing {
    /** Deduplication has met the event id of these dead letters, and would stop their replay. */
    private static final Set<Reason> REFUSED_PAST_DEDUPLICATION =
            EnumSet.of(Reason.EVENT_ID_REUSED, Reason.ORDER_CONFLICT, Reason.SNAPSHOT_ROW, Reason.EXTERNAL_ORDER);

    private Routing() {}

    /** Null for an input that goes straight to the ledger. */
    public static @Nullable String deduplicationKey(Envelope envelope) {
        LedgerInput input = envelope.input();
        if (input instanceof LedgerInput.Delivery delivery) {
            // An old row must not be overtaken by a repeat that is then charged, or a cancellation reported as done.
            boolean old = delivery.origin() != LedgerInput.Origin.LIVE;
            return old || wasDeduplicated(envelope.source())
                    ? null
                    : delivery.event().eventId();
        } else if (input instanceof LedgerInput.Command command) {
            // Without a request there is nobody to answer twice, and the ledger moves no money twice.
            return command.request() == null ? null : command.request().id();
        }
        return input instanceof LedgerInput.UnreadableCommand unreadable
                ? unreadable.request().id()
                : null;
    }

    private static boolean wasDeduplicated(Envelope.@Nullable Source source) {
        return source != null && REFUSED_PAST_DEDUPLICATION.contains(source.replayOf());
    }
}
