package dev.payonce.benchmarks.wide;

import dev.payonce.benchmarks.load.Workload;
import dev.payonce.benchmarks.report.Report;
import dev.payonce.benchmarks.report.Table;
import dev.payonce.benchmarks.rig.Benchmark;
import dev.payonce.benchmarks.rig.Rig;
import dev.payonce.benchmarks.rig.Subject;
import dev.payonce.benchmarks.rig.Trial;
import dev.payonce.sandbox.process.ChildProcess;
import dev.payonce.sandbox.process.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "commands", description = "Each command of the jar, from launch to exit")
public final class CommandsBenchmark implements Benchmark {

    private static final int MOST_INSPECTED = 100_000;

    @Option(names = "--dead-letters", description = "Records on the orders topic, and so on the dead-letter topic")
    int deadLetters = 100_000;

    @Override
    public void run(Rig rig, Report report) throws Exception {
        Workload refused =
                Workload.of(rig.options().scaled(deadLetters)).repeating(0).as(Workload.Kind.NEGATIVE_TOTALS);
        int count = refused.orders();
        int inspected = Math.min(count, MOST_INSPECTED);
        Table table =
                report.table("commands", "Commands, with %,d dead letters.".formatted(count), "Command", "Seconds");
        try (Trial trial = rig.trial(Subject.PAYONCE, rig.backlog(refused))) {
            trial.launch().drain(refused);
            trial.checkBooks();
            time(trial, table, "check", "");
            time(trial, table, "inspect", "Records: " + Math.min(count, 20));
            time(trial, table, "inspect --last " + inspected, "Records: " + inspected);
            time(trial, table, "dead-letters list", "Dead letters: " + count);
            time(trial, table, "dead-letters replay --dry-run", "Would replay " + count);
            time(trial, table, "dead-letters replay", "%d of %d".formatted(count, count));
        }
    }

    private static void time(Trial trial, Table table, String command, String expected) throws IOException {
        Path project = Folders.project();
        ProcessBuilder builder =
                trial.jvm().running(project.resolve("payment-app/target/payment-app.jar"), command.split(" ", -1));
        builder.command().add(project.resolve("config.yml").toString());
        builder.environment().clear();
        builder.environment().putAll(trial.environment());
        Path home = Files.createTempDirectory(trial.home(), "command");
        long start = System.nanoTime();
        try (var process = ChildProcess.start(builder.directory(home.toFile()), home.resolve("output.log"))) {
            int exitCode = process.awaitExit();
            double seconds = (System.nanoTime() - start) / 1e9;
            // Every record is refused, so inspect finds nothing to charge.
            if (exitCode != (command.startsWith("inspect") ? 2 : 0)
                    || !process.log().contains(expected)) {
                throw new IllegalStateException("'%s' exited with %d, and should have said '%s'. See %s"
                        .formatted(command, exitCode, expected, home));
            }
            table.row("`" + command + "`", seconds);
        }
    }
}
