package dev.payonce.cli;

import dev.payonce.format.Envelope;
import dev.payonce.outbox.Decoded;
import dev.payonce.payment.BankTerms;
import dev.payonce.payment.Decision;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payment;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.PaymentMachine;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.State;
import dev.payonce.topology.dedup.Deduplication;
import dev.payonce.topology.stage.ChargeFrom;
import dev.payonce.topology.stage.Routing;
import java.util.HashMap;
import java.util.Map;

/**
 * Takes a run of records the way that the service would, if it had seen no others: through the real routing,
 * deduplication and state machine, in memory. No bank is asked, so each charge stays open.
 */
final class DryRun {
    private final ChargeFrom chargeFrom;
    private final PaymentMachine machine = new PaymentMachine(new PaymentIds("dry-run"), new BankTerms(1, 4));
    private final Map<String, byte[]> processedEvents = new HashMap<>();
    private final Map<String, Payment> payments = new HashMap<>();

    record Line(String verdict, String why) {}

    DryRun(ChargeFrom chargeFrom) {
        this.chargeFrom = chargeFrom;
    }

    Line next(Decoded decoded, long timestamp) {
        if (decoded instanceof Decoded.Event event) {
            return next(chargeFrom.deliveryOf(event.event(), event.snapshot(), timestamp, timestamp));
        } else if (decoded instanceof Decoded.Refused refused) {
            return deadLetter(refused.refusal(), "");
        } else if (decoded instanceof Decoded.Skipped skipped) {
            return new Line("skip", skipped.why().code().replace('_', ' '));
        }
        return new Line("wait", "its schema has not come from the registry");
    }

    private Line next(LedgerInput.Delivery delivery) {
        String what =
                "order " + delivery.orderId() + ", event " + delivery.event().eventId();
        String id = Routing.deduplicationKey(Envelope.of(delivery));
        Deduplication.Verdict verdict = id == null
                ? Deduplication.Verdict.NEW
                : Deduplication.admit(delivery, 0, processedEvents.get(id), mark -> processedEvents.put(id, mark));
        return switch (verdict) {
            case NEW -> decide(delivery, what);
            case REPEAT -> new Line("repeat", what);
            case REUSED -> deadLetter(Deduplication.EVENT_ID_REUSED, what + ": ");
        };
    }

    private Line decide(LedgerInput.Delivery delivery, String what) {
        Payment before = payments.computeIfAbsent(delivery.orderId(), Payment::unseen);
        Decision decision = machine.decide(before, delivery, delivery.datedAt());
        State after = decision.payment().state();
        payments.put(delivery.orderId(), decision.payment());
        for (Decision.Effect effect : decision.effects()) {
            if (effect instanceof Decision.Refuse refuse) {
                return deadLetter(refuse.refusal(), what + ": ");
            }
        }
        if (after.equals(before.state())) {
            return new Line(
                    "repeat",
                    what + ": it changes nothing, as the order is "
                            + before.status().code());
        } else if (after instanceof State.External) {
            return new Line("external", what + ": older than CHARGE_FROM");
        }
        return delivery.event() instanceof OrderEvent.Created created
                ? new Line(
                        after instanceof State.Open ? "charge" : "free",
                        created.amount() + " for " + what + ": OrderCreated")
                : new Line("cancel", what + ": OrderCancelled");
    }

    private static Line deadLetter(Refusal refusal, String what) {
        return new Line("dead letter", refusal.reason().code() + ": " + what + refusal.detail());
    }
}
