package dev.payonce.simulation;

import static dev.payonce.simulation.World.TIMEOUT;

import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.LedgerInput.Action;
import dev.payonce.payment.Payment;
import dev.payonce.payment.State;
import dev.payonce.payment.Step;
import dev.payonce.payment.Transfer;
import dev.payonce.promises.Booked;
import dev.payonce.promises.Sent;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Looks at committed state, as the API does, and acts on it: late, twice, with a mistyped id or against the truth. Only
 * a release is always right, since no look-up shows what the previous system has charged.
 */
final class Operator {
    static final String REASON = "the operator says so";

    private final World world;
    private final Cluster cluster;
    private final Shop shop;
    private final Books books;
    private final Judge judge;
    private final Set<String> imported = new LinkedHashSet<>();

    Operator(World world, Cluster cluster, Shop shop, Books books, Judge judge) {
        this.world = world;
        this.cluster = cluster;
        this.shop = shop;
        this.books = books;
        this.judge = judge;
    }

    void watch() {
        world.after(1 + world.dice.upTo(3 * TIMEOUT), () -> {
            shop.orderIds.forEach(this::visit);
            if (world.isStormy()) {
                watch();
            }
        });
    }

    void importAgain() {
        imported.forEach(orderId -> cluster.toLedger(books.oldCharge(orderId)));
    }

    /** Once all is quiet: notes the releases that were refused, and replays what an import has cured. */
    void tidyUp() {
        for (String orderId : shop.orderIds) {
            Payment payment = cluster.committed(orderId);
            if (payment.state() instanceof State.External
                    && payment.history().stream().anyMatch(step -> step.kind() == Step.Kind.ACTION_REFUSED)) {
                judge.releaseWasRefused(orderId);
            }
        }
        for (String eventId : curedByImports()) {
            world.saw(Sight.CANCELLATION_REPLAYED_AFTER_IMPORT);
            shop.replay(eventId);
        }
    }

    void requireImportsHonoured() {
        if (!curedByImports().isEmpty()) {
            throw new Broken("Imported: a cancellation is still a dead letter after its order's import and its replay");
        }
    }

    private List<String> curedByImports() {
        return imported.stream()
                .filter(orderId -> !shop.wasCancelledElsewhere(orderId))
                .flatMap(orderId -> judge.replayExternal(orderId).stream())
                .toList();
    }

    private void visit(String orderId) {
        State state = cluster.committed(orderId).state();
        // The checkers know nothing of a refused command standing in for a cancellation, as it does on release.
        boolean byEvents = !shop.isOrchestrated(orderId);
        if (byEvents && books.wasChargedBefore(orderId) && world.dice.chance(0.3)) {
            imported.add(orderId);
            judge.sent(new Sent.Imported("import", orderId));
            cluster.toLedger(books.oldCharge(orderId));
        } else if (byEvents && state instanceof State.External && !books.wasChargedBefore(orderId)) {
            judge.released(orderId);
            request(orderId, Action.RELEASE, 0, "");
        } else if (state instanceof State.RefundFailed failed && failed.leg() < Transfer.LAST_REFUND) {
            judge.sent(new Sent.RefundRetried("retry-" + failed.leg(), orderId));
            request(orderId, Action.RETRY_REFUND, failed.leg(), "");
        } else if (state instanceof State.Completed && !world.losesLedger && world.dice.chance(0.05)) {
            cluster.toLedger(new LedgerInput.Import(orderId, state.order().amount(), "another"));
        } else if (state instanceof State.Open open) {
            settle(orderId, open.transfer().leg());
        }
    }

    private void settle(String orderId, int leg) {
        if (world.strikes(Fault.WRONG_ID_CONFIRMED)) {
            request(orderId, Action.CONFIRM_SUCCEEDED, leg, books.anyId());
        } else if (world.agreesOnWindows() && world.strikes(Fault.WRONGLY_WRITTEN_OFF)) {
            Booked.Kind kind = leg == Transfer.CHARGE ? Booked.Kind.CHARGE : Booked.Kind.REFUND;
            judge.sent(new Sent.WrittenOff("write-off-" + leg, orderId, kind));
            request(orderId, Action.CONFIRM_DECLINED, leg, REASON);
            if (world.strikes(Fault.FROZEN_AT_A_WRITE_OFF)) {
                cluster.freezeOwnerOf(orderId);
            }
        } else if (world.dice.chance(0.3)) {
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
