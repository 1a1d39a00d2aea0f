package dev.payonce.payment;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A payment's next state, and what must be written in the same transaction. */
public record Decision(Payment payment, List<Effect> effects) {
    public sealed interface Effect {}

    public record Tell(Outcome outcome) implements Effect {}

    /** Make a dead letter of the request that was {@code held}, or else of the one that is being decided. */
    public record Refuse(Refusal refusal, State.@Nullable Held held) implements Effect {
        Refuse(Refusal refusal) {
            this(refusal, null);
        }
    }

    public record Answer(Reply reply) implements Effect {}

    /** Append this to the ledger's own log. Only a request has a {@code place}. */
    public record Log(LedgerInput input, @Nullable Place place) implements Effect {
        public Log(LedgerInput input) {
            this(input, null);
        }
    }
}
