package dev.payonce.simulation;

import static dev.payonce.simulation.World.MOMENT;
import static dev.payonce.simulation.World.TIMEOUT;

import dev.payonce.bank.ChargeReport;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import java.util.function.Consumer;

/** All that lies between a call's leaving and its answer. Once a call has left, no crash or pause holds it back. */
final class Network {
    private static final BankAnswer SILENCE = new BankAnswer.Unknown("no answer");

    private final World world;
    private final ModelBank bank;
    private long outageEnd;

    Network(World world, ModelBank bank) {
        this.world = world;
        this.bank = bank;
    }

    /** The call ends within {@code patience}. It lands, and shows, less than a time-out after that or never. */
    void carry(BankCall call, long patience, Consumer<BankAnswer> onAnswer) {
        if (world.strikes(Fault.BANK_OUTAGE)) {
            outageEnd = world.now() + world.dice.upTo(2 * world.terms.keyLifetime());
        }
        long quick = world.dice.upTo(Math.min(MOMENT, patience));
        long slow = world.dice.upTo(patience);
        if (world.now() < outageEnd || world.strikes(Fault.REQUEST_LOST)) {
            world.after(slow, () -> onAnswer.accept(SILENCE));
        } else if (world.strikes(Fault.NOT_EXECUTED)) {
            world.after(quick, () -> onAnswer.accept(new BankAnswer.NotExecuted("HTTP 401")));
        } else if (world.strikes(Fault.THROTTLED)) {
            world.after(quick, () -> onAnswer.accept(new BankAnswer.Throttled(world.dice.upTo(3 * TIMEOUT))));
        } else if (world.strikes(Fault.LANDS_LATE)) {
            long lands = slow + world.dice.upTo(TIMEOUT - 1);
            world.after(slow, () -> onAnswer.accept(SILENCE));
            world.after(lands, () -> bank.receive(call, slow + TIMEOUT - 1 - lands));
        } else if (world.strikes(Fault.ANSWER_LOST)) {
            exchange(call, slow, lost -> onAnswer.accept(SILENCE));
        } else {
            exchange(call, world.dice.chance(0.2) ? slow : quick, onAnswer);
        }
    }

    void fetch(String chargeId, Consumer<ChargeReport> onReport) {
        boolean lost = world.now() < outageEnd || world.strikes(Fault.REQUEST_LOST);
        world.after(
                world.dice.upTo(TIMEOUT),
                () -> onReport.accept(lost ? new ChargeReport.Unanswered("no answer") : bank.fetch(chargeId)));
    }

    private void exchange(BankCall call, long duration, Consumer<BankAnswer> onAnswer) {
        long wayBack = world.dice.upTo(duration);
        world.after(duration - wayBack, () -> {
            BankAnswer answer = bank.receive(call, wayBack + TIMEOUT - 1);
            world.after(wayBack, () -> onAnswer.accept(answer));
        });
    }
}
