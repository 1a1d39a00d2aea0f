package dev.payonce.simulation;

import static dev.payonce.simulation.World.TIMEOUT;

import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.LedgerInput.Action;
import dev.payonce.payment.State;
import dev.payonce.promises.Sent;

/** Looks at committed state, as the API does, and acts on it. Late or twice, perhaps, but never with a lie. */
record Operator(World world, Cluster cluster, Shop shop, Books books, Judge judge) {
    void watch() {
        world.after(1 + world.dice.upTo(3 * TIMEOUT), () -> {
            shop.orderIds.forEach(this::visit);
            if (world.isStormy()) {
                watch();
            }
        });
    }

    private void visit(String orderId) {
        State state = cluster.committed(orderId).state();
        // The checkers know nothing of a refused command standing in for a cancellation, as it does on release.
        if (state instanceof State.External && !shop.isOrchestrated(orderId) && !books.wasChargedBefore(orderId)) {
            judge.sent(new Sent.Released("release", orderId));
            request(orderId, Action.RELEASE, 0, "");
        } else if (state instanceof State.RefundFailed failed) {
            judge.sent(new Sent.RefundRetried("retry-" + failed.leg(), orderId));
            request(orderId, Action.RETRY_REFUND, failed.leg(), "");
        } else if (state instanceof State.Open open && world.dice.chance(0.3)) {
            int leg = open.transfer().leg();
            BankAnswer.Entry truth = books.truthOf(orderId, leg).orElse(null);
            if (truth == null || truth.standing() == BankAnswer.Standing.PENDING) {
                request(orderId, Action.ASK_AGAIN, leg, "");
            } else if (truth.standing() == BankAnswer.Standing.SUCCEEDED) {
                request(orderId, Action.CONFIRM_SUCCEEDED, leg, truth.id());
            } else {
                request(orderId, Action.CONFIRM_DECLINED, leg, "the bank says so");
            }
        }
    }

    private void request(String orderId, Action action, int leg, String note) {
        world.saw(action);
        LedgerInput operation = new LedgerInput.OperatorRequest(orderId, action, leg, note, world.now() + world.skew());
        world.after(world.dice.upTo(TIMEOUT), () -> cluster.toLedger(operation));
    }
}
