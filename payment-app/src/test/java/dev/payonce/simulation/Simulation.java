package dev.payonce.simulation;

import static dev.payonce.simulation.World.TIMEOUT;

import com.google.common.base.Throwables;
import dev.payonce.topology.dedup.Deduplication;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs the real ledger, dispatcher, deduplication, state machine and stored formats against a model of the log and the
 * bank. A seed decides everything, so a run replays exactly. {@code scripts/simulate} is its command line.
 */
public final class Simulation {
    private static final int TRACE_LINES = 60;

    private Simulation() {}

    /** {@code SEED} prints that seed's whole trace; {@code FROM TO} runs the seeds from one up to the other. */
    public static void main(String[] args) {
        long from = Long.parseLong(args[0]);
        Optional<String> failure;
        if (args.length == 1) {
            trace(from).forEach(System.out::println);
            failure = run(from, new Coverage(), null);
        } else {
            long to = Long.parseLong(args[1]);
            Coverage coverage = new Coverage();
            failure = firstFailure(from, to, coverage);
            System.out.println(failure.orElseGet(() -> "%s%n%,d seeds, all clean".formatted(coverage, to - from)));
        }
        System.exit(failure.isPresent() ? 1 : 0);
    }

    /** The seed, what broke, and the end of the trace. */
    static Optional<String> firstFailure(long from, long to, Coverage coverage) {
        for (long seed = from; seed < to; seed++) {
            Optional<String> failure = run(seed, coverage, null);
            if (failure.isPresent()) {
                List<String> trace = trace(seed);
                List<String> end = trace.subList(Math.max(0, trace.size() - TRACE_LINES), trace.size());
                return Optional.of("Seed %d breaks %s%n%s%nAll of it: scripts/simulate %d"
                        .formatted(seed, failure.get(), String.join("\n", end), seed));
            }
        }
        return Optional.empty();
    }

    static List<String> trace(long seed) {
        List<String> trace = new ArrayList<>();
        run(seed, new Coverage(), trace).ifPresent(trace::add);
        return trace;
    }

    private static Optional<String> run(long seed, Coverage coverage, @Nullable List<String> trace) {
        try {
            play(new World(seed, coverage, trace));
            return Optional.empty();
        } catch (Broken broken) {
            return Optional.of(broken.getMessage());
        } catch (RuntimeException e) {
            return Optional.of("NoException: " + Throwables.getStackTraceAsString(e));
        }
    }

    private static void play(World world) {
        Judge judge = new Judge(world);
        Books books = new Books(world, judge);
        Orchestrator orchestrator = new Orchestrator(world, books);
        Cluster cluster = new Cluster(world, new Network(world, new ModelBank(world, books)), judge, orchestrator);
        Shop shop = new Shop(world, cluster, books, judge, orchestrator);
        Operator operator = new Operator(world, cluster, shop, books, judge);
        if (world.dice.chance(0.5)) {
            operator.watch();
        }
        if (world.losesLedger) {
            new Disaster(world, cluster, shop, operator, judge, orchestrator).loom();
        }
        // Long enough for the last event to come, the longest fault to pass, and a charge and a refund to renew.
        long settling = 3 * world.stormLength + 20 * world.terms.keyLifetime() + 200 * TIMEOUT;
        world.runFor(settling);
        operator.tidyUp();
        world.runFor(settling);
        operator.requireImportsHonoured();
        requireSettled(judge, orchestrator, cluster);
        if (world.dice.chance(0.1)) {
            world.runFor(Deduplication.MEMORY.toMillis());
            shop.repeatEverything();
            world.runFor(settling);
            requireSettled(judge, orchestrator, cluster);
        }
        shop.orderIds.forEach(id -> cluster.committed(id).history().forEach(step -> world.saw(step.kind())));
    }

    private static void requireSettled(Judge judge, Orchestrator orchestrator, Cluster cluster) {
        judge.requireSettled();
        orchestrator.requireSettled();
        if (cluster.hasAnythingDue()) {
            throw new Broken("Settles: a payment is still open, long after the last fault");
        }
    }
}
