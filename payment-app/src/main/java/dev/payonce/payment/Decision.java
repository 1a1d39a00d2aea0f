package dev.payonce.payment;

import java.util.List;

/** A payment's next state, and what must be written in the same transaction. */
public record Decision(Payment payment, List<Effect> effects) {
    public sealed interface Effect {}

    public record Tell(Outcome outcome) implements Effect {}

    public record Refuse(Refusal refusal) implements Effect {}

    public record Answer(Reply reply) implements Effect {}

    /** Append this to the ledger's own log. */
    public record Log(LedgerInput input) implements Effect {}
}
