package dev.payonce.benchmarks.rig;

import static org.awaitility.Awaitility.await;

import dev.payonce.benchmarks.load.Workload;
import dev.payonce.promises.Sent;
import dev.payonce.sandbox.bank.Calls;
import dev.payonce.sandbox.evidence.OutcomeDecoder;
import dev.payonce.sandbox.process.Folders;
import dev.payonce.sandbox.process.Jvm;
import dev.payonce.sandbox.service.ServiceProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.IntConsumer;

/** One subject, with topics and a state folder of its own. Launch it, measure it, then {@link #checkBooks}. */
public final class Trial implements AutoCloseable {

    private static final Duration NO_LIMIT = Duration.ofDays(1);

    private final Map<String, String> environment = new HashMap<>();
    private final Rig rig;
    private final Jvm jvm;
    private final String name;
    private final String ordersTopic;
    private final Path home;
    private final Tail saga;
    private final Tail deadLetters;
    private final Audit audit;
    private final Instance instance;

    Trial(Rig rig, Subject subject, Jvm jvm, String name, String ordersTopic, Path home) {
        this.rig = rig;
        this.name = name;
        this.ordersTopic = ordersTopic;
        this.home = home;
        this.jvm = jvm;
        saga = new Tail(rig.cluster(), rig.cluster().create(name + ".saga", Rig.PARTITIONS));
        deadLetters = new Tail(rig.cluster(), rig.cluster().create(name + ".dead-letters", Rig.PARTITIONS));
        audit = new Audit(new OutcomeDecoder(rig.registry()::schema));
        configure(subject);
        instance = subject.isPayOnce()
                ? new ServiceInstance(new ServiceProcess(home, environment).on(jvm))
                : new PeerInstance(subject, jvm, environment, home);
    }

    /** Does not wait: the clock of {@link #drain} can start at once. */
    public Trial launch() throws IOException {
        instance.launch();
        return this;
    }

    /** PayOnce only. */
    public Trial awaitHealthy() {
        service().process().awaitUntil("healthy", service()::isHealthy);
        return this;
    }

    /** Launches PayOnce, and waits as long as a large restore may take. */
    public double secondsToHealthy() throws IOException {
        long start = System.nanoTime();
        launch();
        await().atMost(Duration.ofMinutes(15))
                .pollInSameThread()
                .failFast(instance::requireAlive)
                .until(service()::isHealthy);
        return (System.nanoTime() - start) / 1e9;
    }

    public void stop() {
        instance.close();
    }

    /** Times a workload that is in the orders topic already. */
    public Drain drain(Workload workload) throws InterruptedException, ExecutionException {
        return drain(workload, NO_LIMIT);
    }

    /** Stops the subject if it is not done {@code limit} after its first outcome. */
    public Drain drain(Workload workload, Duration limit) throws InterruptedException, ExecutionException {
        audit.sent(workload);
        Tail tail = workload.isRefused() ? deadLetters : saga;
        Drain drain = new Stopwatch(rig, instance, tail)
                .time(workload.orders(), limit, workload.isRefused() ? audit::deadLetter : audit::outcome);
        if (drain.whole().count() < workload.orders()) {
            audit.cutShort();
        }
        return drain;
    }

    /** Shows a running subject a whole backlog at once, and times it. */
    public Drain offer(Workload workload) throws InterruptedException, ExecutionException {
        rig.loader().loadAtOnce(ordersTopic, workload);
        return drain(workload);
    }

    /** For more orders than the checkers can hold: counts outcomes and charges, then empties the bank. */
    public void drainCounting(Workload workload) throws IOException, InterruptedException, ExecutionException {
        long outcomes = new Stopwatch(rig, instance, saga)
                .time(workload.orders(), NO_LIMIT, record -> {})
                .whole()
                .count();
        Calls calls = rig.bank().remote().calls();
        long charges = calls.answered(200) - calls.lookUps() - calls.replays();
        if (outcomes != workload.orders() || charges != workload.orders()) {
            throw new IllegalStateException(
                    "%d orders gave %d outcomes and %s".formatted(workload.orders(), outcomes, calls));
        }
        rig.bank().reset();
    }

    /** Times a subject that has no outcomes by the bank's count of its answers. */
    public Drain watchBank(long charges) throws InterruptedException, ExecutionException {
        try (var sampler = new Sampler(
                rig,
                instance,
                List.of(0L),
                () -> List.of(rig.bank().remote().calls().answered(200)))) {
            sampler.await(charges, NO_LIMIT);
            return Drain.of(sampler.stop(), answered -> answered.get(0));
        }
    }

    /** Places the orders one by one at a steady rate, and times each. The first {@code warmUp} do not count. */
    public Latencies pace(Workload workload, int perSecond, int warmUp, IntConsumer place) {
        return new Pacer(rig, instance, saga).run(workload, perSecond, warmUp, place, audit::outcome);
    }

    /** Events that reached the subject by another way than {@link #drain}, for {@link #checkBooks}. */
    public void sent(List<Sent> events) {
        audit.sent(events);
    }

    /** Throws unless every promise held since the last check. Then it empties the bank. */
    public void checkBooks() throws IOException, InterruptedException {
        saga.catchUp(audit::outcome);
        deadLetters.catchUp(audit::deadLetter);
        audit.judge(rig.bank().remote().books());
        rig.bank().reset();
    }

    public Footprint footprint() throws IOException {
        return Footprint.of(instance.process().handle(), home);
    }

    /** The trial's own instance of PayOnce. */
    public ServiceProcess service() {
        return ((ServiceInstance) instance).service();
    }

    /** One more instance of PayOnce, which shares the work once started. The caller closes it. */
    public ServiceProcess anotherService(String folder) {
        return new ServiceProcess(home.resolve(folder), environment).on(jvm);
    }

    /** The application id, and the prefix of every topic but the orders'. */
    public String name() {
        return name;
    }

    public Map<String, String> environment() {
        return Map.copyOf(environment);
    }

    public Jvm jvm() {
        return jvm;
    }

    public Path home() {
        return home;
    }

    @Override
    public void close() {
        instance.close();
        saga.close();
        deadLetters.close();
        rig.cluster().deleteTopics(name);
        Folders.delete(home.resolve("state"));
    }

    private void configure(Subject subject) {
        environment.put("KAFKA_BOOTSTRAP_SERVERS", rig.cluster().bootstrapServers());
        environment.put("SCHEMA_REGISTRY_URL", rig.registry().url().toString());
        environment.put("APPLICATION_ID", name);
        environment.put("ORDERS_TOPIC", ordersTopic);
        environment.put("SAGA_TOPIC", name + ".saga");
        environment.put("DEAD_LETTER_TOPIC", name + ".dead-letters");
        environment.put("BANK_URL", rig.bank().url().toString());
        environment.put("BANK_HTTP", rig.options().http);
        environment.put("BANK_MAX_IN_FLIGHT", Integer.toString(rig.options().inFlight));
        environment.put("BANK_NAMESPACE", "shop");
        environment.put("AMOUNT_UNIT", "major");
        environment.put("DEFAULT_CURRENCY", Workload.CURRENCY);
        environment.put("CHARGE_FROM", "beginning");
        environment.putAll(subject.isPayOnce() ? rig.options().serviceEnvironment : Map.of());
        environment.putAll(subject.variables());
        // An empty value asks for the subject's own default.
        environment.values().removeIf(String::isEmpty);
    }
}
