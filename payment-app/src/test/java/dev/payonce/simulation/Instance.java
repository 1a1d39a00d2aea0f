package dev.payonce.simulation;

import static dev.payonce.simulation.World.TIMEOUT;

import dev.payonce.bank.Bank;
import dev.payonce.bank.ChargeReport;
import dev.payonce.bank.Dispatcher;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.BankTerms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One process: a clock and settings of its own, the real {@link Dispatcher}, and a stand-in for the bank adapter. */
final class Instance implements Bank {
    final BankTerms terms;
    final Dispatcher dispatcher;
    final List<Task> tasks = new ArrayList<>();

    private final String name;
    private final World world;
    private final Cluster cluster;
    private final Network network;
    private final long skew;
    private long pausedUntil;
    private boolean dead;

    Instance(String name, World world, Cluster cluster, Network network, Dispatcher.Budget budget) {
        this.name = name;
        this.world = world;
        this.cluster = cluster;
        this.network = network;
        this.skew = world.skew();
        this.terms = world.anySettings();
        this.dispatcher =
                new Dispatcher(this, budget, () -> Instant.ofEpochMilli(clock()), (call, answer, millis) -> {});
        world.note(() -> name + " starts, its clock " + skew + " ms ahead, with " + terms);
    }

    long clock() {
        return world.now() + skew;
    }

    long pausedFor() {
        return Math.max(0, pausedUntil - world.now());
    }

    boolean isRunning() {
        return !dead && pausedFor() == 0;
    }

    /** Work for one of this process's threads. After a pause they wake in any order. */
    void after(long delay, Runnable action) {
        world.after(delay, () -> {
            if (isRunning()) {
                action.run();
            } else if (!dead) {
                after(pausedFor() + world.dice.below(3), action);
            }
        });
    }

    void pause(long millis) {
        world.note(() -> name + " is paused for " + millis + " ms");
        pausedUntil = world.now() + millis;
    }

    void crash() {
        world.note(() -> name + " crashes");
        dead = true;
        List.copyOf(tasks).forEach(Task::close);
    }

    @Override
    public CompletableFuture<ChargeReport> fetchCharge(String id) {
        CompletableFuture<ChargeReport> report = new CompletableFuture<>();
        network.fetch(
                id,
                answer -> after(0, () -> {
                    world.note(() -> name + " gets " + answer + " for " + id);
                    report.complete(answer);
                    wakeLedgers();
                }));
        return report;
    }

    @Override
    public void call(BankCall call, Consumer<BankAnswer> onAnswer) {
        long connecting = world.strikes(Fault.SLOW_CONNECTION) ? world.dice.upTo(TIMEOUT) : 0;
        Consumer<BankAnswer> answered = answer -> after(0, () -> {
            world.note(() -> name + " gets " + answer + " for " + describe(call));
            onAnswer.accept(answer);
            wakeLedgers();
        });
        after(connecting, () -> {
            if (call.hasLapsed(clock())) {
                world.saw(Sight.SEND_LAPSED_AS_IT_LEFT);
                answered.accept(new BankAnswer.Lapsed());
                return;
            }
            world.note(() -> name + " makes " + describe(call));
            if (call instanceof BankCall.Send) {
                cluster.sawSend(this, call.subject().orderId());
            }
            network.carry(call, TIMEOUT - connecting, answered);
        });
    }

    private void wakeLedgers() {
        tasks.stream().filter(LedgerTask.class::isInstance).forEach(Task::wakeSoon);
    }

    private static String describe(BankCall call) {
        String reference = call.subject().reference();
        return call instanceof BankCall.Send send
                ? "a send of " + reference + ", key …" + send.key().substring(32)
                : "a look-up of " + reference;
    }

    @Override
    public String toString() {
        return name;
    }
}
