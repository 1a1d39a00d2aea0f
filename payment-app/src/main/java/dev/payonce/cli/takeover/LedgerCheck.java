package dev.payonce.cli.takeover;

import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Payment;
import dev.payonce.payment.State;
import dev.payonce.payment.Step;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Sets a file's charges against the ledger: first the imports that wait in its log, and then its payments. */
final class LedgerCheck {
    private final ChargeFile file;
    private final Objections objections;

    /** By line of the file, as the next two are. */
    private final BitSet taken = new BitSet();

    private final BitSet inTheLog = new BitSet();
    private final BitSet known = new BitSet();
    private long cancelledHere;
    private long cancelledElsewhere;
    private long externalLeft;

    LedgerCheck(ChargeFile file, Objections objections) {
        this.file = file;
        this.objections = objections;
    }

    void meet(LedgerInput.Import waiting) {
        checkOwner(waiting.chargeId(), waiting.orderId());
        file.ofOrder(waiting.orderId()).ifPresent(charge -> {
            if (charge.toImport().equals(waiting)) {
                inTheLog.set(charge.line());
            } else {
                objections.add(
                        charge, "an earlier import gave it %s of %s".formatted(waiting.chargeId(), waiting.amount()));
            }
        });
    }

    void meet(Payment payment) {
        payment.chargeId().ifPresent(chargeId -> checkOwner(chargeId, payment.orderId()));
        State state = payment.state();
        OldCharge charge = file.ofOrder(payment.orderId()).orElse(null);
        if (charge == null) {
            externalLeft += state instanceof State.External ? 1 : 0;
            return;
        }
        known.set(charge.line());
        State.Order order = state.order();
        Optional<String> conflict = charge.toImport().conflictWith(payment);
        if (charge.toImport().isIn(payment)) {
            taken.set(charge.line());
        } else if (conflict.isPresent()) {
            objections.add(
                    charge, conflict.get() + " and is " + payment.status().code() + " here");
        } else if (order != null && !order.amount().equals(charge.amount())) {
            objections.add(charge, "the order is for %s, not for %s".formatted(order.amount(), charge.amount()));
        }
        countCancellation(payment);
    }

    /** The charges that have yet to be written to the log. */
    List<OldCharge> fresh() {
        return file.charges().stream()
                .filter(charge -> !taken.get(charge.line()) && !inTheLog.get(charge.line()))
                .toList();
    }

    void describeRows(Consumer<String> say) {
        List<OldCharge> fresh = fresh();
        long unread = fresh.stream().filter(charge -> !known.get(charge.line())).count();
        say.accept("In the ledger: %d. Waiting for the service: %d. To import: %d%s."
                .formatted(
                        taken.cardinality(),
                        file.charges().size() - taken.cardinality() - fresh.size(),
                        fresh.size(),
                        unread == 0 ? "" : ", of which the service has not seen the orders of " + unread));
    }

    void describeWhatIsLeft(Consumer<String> say) {
        if (cancelledHere > 0) {
            say.accept("Orders whose cancellation is a dead letter: " + cancelledHere + ". An import refunds none of"
                    + " them. Once they are in the ledger, and unless somebody has refunded them since, run:"
                    + " dead-letters replay --reason external_order");
        }
        if (cancelledElsewhere > 0) {
            say.accept("Orders cancelled before CHARGE_FROM or in a snapshot: " + cancelledElsewhere + ". The previous"
                    + " system may have refunded them, so PayOnce never does.");
        }
        if (externalLeft > 0) {
            say.accept("External orders that are not in this file: " + externalLeft + ". See external list.");
        }
    }

    private void countCancellation(Payment payment) {
        State state = payment.state();
        if ((state instanceof State.External external && external.cancelledElsewhere())
                || (state instanceof State.Completed paid && paid.cancelledElsewhere())) {
            cancelledElsewhere++;
        } else if ((state instanceof State.External || state instanceof State.Completed)
                && payment.history().stream().anyMatch(step -> step.kind() == Step.Kind.CANCEL_REQUESTED)) {
            cancelledHere++;
        }
    }

    private void checkOwner(String chargeId, String orderId) {
        file.withId(chargeId)
                .filter(charge -> !charge.orderId().equals(orderId))
                .ifPresent(charge -> objections.add(charge, "the charge " + chargeId + " belongs to order " + orderId));
    }
}
