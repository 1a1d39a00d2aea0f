package dev.payonce.cli.preview;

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
import java.util.Optional;

/**
 * Takes a run of records the way that the service would, if it had seen no others: through the real routing,
 * deduplication and state machine, in memory. No bank is asked, so each charge stays open.
 */
public final class DryRun {
    private final ChargeFrom chargeFrom;
    private final PaymentMachine machine = new PaymentMachine(new PaymentIds("dry-run"), new BankTerms(1, 4));
    private final Map<String, byte[]> processedEvents = new HashMap<>();
    private final Map<String, Payment> payments = new HashMap<>();

    public record Line(String verdict, String why) {}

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
        String what = describe(delivery);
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
        Optional<Line> passedOn = follow(decision);
        if (passedOn.isPresent() && delivery.event() instanceof OrderEvent.Cancelled) {
            return passedOn.get();
        }
        String held = "";
        for (Decision.Effect effect : decision.effects()) {
            if (effect instanceof Decision.Refuse refuse && refuse.held() == null) {
                return deadLetter(refuse.refusal(), what + ": ");
            } else if (effect instanceof Decision.Refuse refuse) {
                held = "; the cancellation that waited for it is the dead letter "
                        + refuse.refusal().reason().code();
            }
        }
        if (after instanceof State.Waiting) {
            return new Line(
                    "cancel later",
                    what + ": it waits STUCK_AFTER for its order, and is the dead letter external_order if none comes");
        } else if (before.state() instanceof State.Waiting
                && after instanceof State.Cancelled
                && delivery.event() instanceof OrderEvent.Created) {
            return new Line("cancel", what + ": it is not charged, as its cancellation came first");
        } else if (after.equals(before.state())) {
            return new Line(
                    "repeat",
                    what + ": it changes nothing, as the order is "
                            + before.status().code());
        } else if (after instanceof State.External) {
            return new Line("external", what + ": older than CHARGE_FROM" + held);
        }
        return delivery.event() instanceof OrderEvent.Created created
                ? new Line(
                        after instanceof State.Open ? "charge" : "free",
                        created.amount() + " for " + what + ": OrderCreated" + held)
                : new Line("cancel", what + ": OrderCancelled");
    }

    /** Reads back what the ledger has written to its own log, and says how a cancellation in it fares. */
    private Optional<Line> follow(Decision decision) {
        Optional<Line> line = Optional.empty();
        for (Decision.Effect effect : decision.effects()) {
            if (effect instanceof Decision.Log log && log.input() instanceof LedgerInput.Delivery passed) {
                line = Optional.of(decide(passed, describe(passed)));
            } else if (effect instanceof Decision.Log log) {
                String orderId = log.input().orderId();
                Decision next = machine.decide(payments.computeIfAbsent(orderId, Payment::unseen), log.input(), 0);
                payments.put(orderId, next.payment());
                line = follow(next);
            }
        }
        return line;
    }

    private static String describe(LedgerInput.Delivery delivery) {
        return "order " + delivery.orderId() + ", event " + delivery.event().eventId();
    }

    private static Line deadLetter(Refusal refusal, String what) {
        return new Line("dead letter", refusal.reason().code() + ": " + what + refusal.detail());
    }
}
