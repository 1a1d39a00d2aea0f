package dev.payonce.sandbox.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.promises.Evidence;
import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.database.Engine;
import dev.payonce.sandbox.process.Folders;
import dev.payonce.sandbox.process.Tools;
import dev.payonce.sandbox.shop.Shop;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code sandbox/run}. */
@Command(
        name = "sandbox/run",
        description = "Starts PayOnce and everything around it, plays a bad day at a small shop, and checks the books.",
        sortOptions = false)
public final class SandboxCommand implements Callable<Integer> {

    private final Screen screen = new Screen(System.out);
    private final Running running = new Running();
    private volatile boolean keepLogs;

    @Option(names = "--once", description = "Exit after the tally, with 0 only if the books balance and no thread died")
    boolean once;

    @Option(names = "--mysql", description = "Use MySQL's binlog instead of PostgreSQL's WAL")
    boolean mysql;

    @Option(names = "--orders", paramLabel = "N", description = "How many orders to place (${DEFAULT-VALUE})")
    int orders = 2_000;

    @Option(names = "--free-ports", description = "Listen on any free ports instead of the usual ones")
    boolean freePorts;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new SandboxCommand())
                .setErr(new PrintWriter(System.err, true, UTF_8))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println(failure.getMessage());
                    return 1;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (orders < 0 || orders > 20_000) {
            throw new IllegalArgumentException("--orders must be from 0 to 20000. For more, see benchmarks/.");
        }
        if (mysql) {
            Tools.MYSQLD.path();
        }
        Map<Port, Integer> ports = freePorts ? Port.anyFree() : Port.from(System.getenv());
        Path home = Files.createTempDirectory("payonce-sandbox-");
        // The broker logs as errors what its clients simply retry.
        System.setErr(new PrintStream(home.resolve("sandbox.log").toFile(), UTF_8));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(home)));
        try {
            return run(home, ports) ? 0 : 1;
        } catch (RuntimeException e) {
            // Ctrl-C reaches the children too, and their deaths can be noticed before ours begins.
            Thread.sleep(500);
            if (running.isStopping()) {
                return 130;
            }
            keepLogs = true;
            e.printStackTrace(System.err);
            throw new IllegalStateException("The sandbox failed: " + e.getMessage(), e);
        }
    }

    private boolean run(Path home, Map<Port, Integer> ports) throws InterruptedException {
        screen.heading("Starting");
        var sandbox = new Sandbox(
                running,
                home,
                mysql ? Engine.MYSQL : Engine.POSTGRES,
                ports,
                (server, address) -> screen.event("%-16s %s", server, address));

        screen.heading("A bad day at the shop");
        new BadDay(sandbox, screen).play(orders);

        screen.heading("Tally");
        Tally tally = tally(sandbox);
        tally.show(screen);
        keepLogs = !tally.passes();

        if (!once) {
            sandbox.bank.behave(Behaviour.NORMAL);
            invite(sandbox, home, tally.orders().size() + 1);
            new CountDownLatch(1).await();
        }
        return tally.passes();
    }

    private static Tally tally(Sandbox sandbox) {
        Shop shop = sandbox.shop;
        try (var witness = sandbox.witness(shop::sent);
                var deliveries = sandbox.reader(Sandbox.ORDERS_TOPIC)) {
            Evidence evidence = witness.onceSettled(Duration.ofSeconds(30));
            long itemsGone = Sandbox.ITEMS_IN_STOCK - shop.stock().available();
            return new Tally(
                    shop.orders().all(),
                    itemsGone,
                    deliveries.catchUp().size(),
                    evidence,
                    sandbox.service.deadThreads());
        }
    }

    private void invite(Sandbox sandbox, Path home, long nextOrder) {
        String shop = sandbox.url(Port.SHOP_PORT);
        screen.heading("Your turn. The bank behaves again.");
        screen.line("Console            %s/", sandbox.url(Port.HTTP_PORT));
        screen.line("Place an order     curl %s/orders -d '{\"total\": 500000}'", shop);
        screen.line("See the order      curl %s/orders/%d", shop, nextOrder);
        screen.line("See its payment    curl %s/payments/%d", sandbox.url(Port.HTTP_PORT), nextOrder);
        screen.line("Cancel it          curl -X DELETE %s/orders/%d", shop, nextOrder);
        screen.line(
                "Break the bank     curl -X PUT %s/behaviour -d '{\"outage_status\": 503}'",
                sandbox.url(Port.BANK_PORT));
        screen.line("Mend it            curl -X PUT %s/behaviour -d '{}'", sandbox.url(Port.BANK_PORT));
        screen.line("PayOnce's log      %s", home.resolve("service/service.log"));
        screen.heading("Ctrl-C stops everything.");
    }

    private void stop(Path home) {
        running.close();
        if (keepLogs) {
            screen.line("The logs are in %s", home);
        } else {
            Folders.delete(home);
        }
    }
}
