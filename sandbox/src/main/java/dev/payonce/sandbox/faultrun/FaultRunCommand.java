package dev.payonce.sandbox.faultrun;

import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.Knob;
import dev.payonce.sandbox.evidence.Summary;
import dev.payonce.sandbox.process.Folders;
import dev.payonce.sandbox.service.DeadThread;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code sandbox/fault-run}. */
@Command(
        name = "sandbox/fault-run",
        description =
                "Breaks three brokers, Debezium, the instances, the bank and the registry under steady load, and checks the four promises.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {
            "0:every promise held",
            "1:the run itself failed",
            "2:a wrong option",
            "3:a promise was broken, an instance exited unasked, or a stream thread died for no fault of Kafka's"
        },
        sortOptions = false,
        showDefaultValues = true)
public final class FaultRunCommand implements Callable<Integer> {

    private static final int BROKEN = 3;

    /** The naive consumer gets this bank and no cancellations, so that all it loses is down to its design. */
    private static final Behaviour HONEST = Behaviour.NORMAL.with(Knob.DECLINES, 0.05);

    private static final Behaviour FAULTY = HONEST.with(Knob.FAULTS, 0.02)
            .with(Knob.PENDING, 0.02)
            .with(Knob.REFUND_DECLINES, 0.05)
            .with(Knob.LOOKUP_LAG_MS, 500);

    enum Kind {
        PAYONCE("payonce"),
        MARK_THEN_CHARGE("mark-then-charge");

        private final String flag;

        Kind(String flag) {
            this.flag = flag;
        }

        @Override
        public String toString() {
            return flag;
        }
    }

    @Option(names = "--seconds", description = "How long the load lasts")
    int seconds = 120;

    @Option(names = "--orders", description = "Orders in that time")
    int orders = 12_000;

    @Option(names = "--faults", description = "Faults in that time; 11 has one of each kind")
    int faults = Fault.values().length;

    @Option(names = "--instances", description = "Instances; faults add and remove one")
    int instances = 2;

    @Option(names = "--seed", description = "Seed of the schedule, the load and the bank")
    long seed = 1;

    @Option(names = "--settle-seconds", description = "How long after the faults an outcome may still come")
    int settleSeconds = 240;

    @Option(names = "--consumer", description = "${COMPLETION-CANDIDATES}")
    Kind consumer = Kind.PAYONCE;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new FaultRunCommand()).execute(args));
    }

    @Override
    public Integer call() {
        if (seconds < 1 || orders < 1 || faults < 0 || instances < 1 || settleSeconds < 5) {
            System.err.println(
                    "--seconds, --orders and --instances start at 1, --faults at 0, and --settle-seconds at 5.");
            return CommandLine.ExitCode.USAGE;
        }
        Path folder = Folders.project().resolve("sandbox/target/fault-run");
        Folders.delete(folder);
        System.out.println("Starting the cluster. Its logs go to " + folder);
        boolean naive = consumer == Kind.MARK_THEN_CHARGE;
        var random = new Random(seed);
        var duration = Duration.ofSeconds(seconds);
        try (var cluster = new Cluster(folder, naive ? HONEST : FAULTY, naive, seed);
                var load = new Load(cluster.database.jdbcUrl(), new Random(seed), !naive);
                var run = new FaultRun(cluster, load, instances)) {
            List<Strike> strikes = Strike.schedule(faults, duration, random);
            run.run(orders, duration, strikes, random);
            Summary summary = Summary.of(run.settle(Duration.ofSeconds(settleSeconds)));
            List<DeadThread> deaths = cluster.fleet.deadThreads();
            List<DeadThread> unexplained = unexplained(deaths, strikes);
            System.out.printf(
                    "%n%s%s, seed %d: %d faults, %d unasked exits, %d dead threads (%d unexplained)%n",
                    summary, consumer, seed, faults, cluster.fleet.ownExits(), deaths.size(), unexplained.size());
            deaths.stream().distinct().limit(5).forEach(death -> System.out.println("  " + death.cause()));
            return summary.isClean() && cluster.fleet.ownExits() == 0 && unexplained.isEmpty() ? 0 : BROKEN;
        }
    }

    private static List<DeadThread> unexplained(List<DeadThread> deaths, List<Strike> strikes) {
        boolean cutOff = strikes.stream().anyMatch(strike -> strike.fault().cutsOffFromKafka());
        return deaths.stream()
                .filter(death -> !(cutOff && death.isCutOffFromKafka()))
                .toList();
    }
}
