package dev.payonce.sandbox.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Booked;
import dev.payonce.promises.Heard;
import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.Knob;
import dev.payonce.sandbox.bank.MockBank;
import dev.payonce.sandbox.process.Folders;
import dev.payonce.sandbox.service.ServiceProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A bank, a gateway or an adapter that does not keep to the manual. */
@Tag("systems")
@ExtendWith(Stages.class)
class WrongBankSystemIT {

    private static final Release SERVICE = Release.TODAY;
    private static final int ORDERS = 10;
    private static final Map<String, String> SHORT_TERMS = Map.of("BANK_TIMEOUT", "1s", "BANK_KEY_LIFETIME", "1h");

    @ParameterizedTest
    @EnumSource(names = {"MISDIRECTED_LOOKUPS", "PARTIAL_LOOKUPS"})
    void aLookUpThatMayBeIncompleteIsNoProofThatNothingWasCharged(Knob flaw, Stage stage) throws Exception {
        MockBank bank = stage.bank();
        ServiceProcess service = start(stage);
        stage.shop.place(1);
        until("a charge under another reference", () -> heard(stage) == 1);
        bank.behave(Behaviour.NORMAL
                .with(Knob.ERROR_AFTER, 1)
                .with(Knob.SOUND_LOOKUPS, 1)
                .with(flaw, 1));

        stage.shop.place(ORDERS);
        // By its eighth look-up, an order is past the two time-outs after which an empty one would count.
        until("many look-ups", () -> bank.calls().lookUps() >= 8 * ORDERS || charges(bank) > 1 + ORDERS);
        assertThat(charges(bank)).isEqualTo(1 + ORDERS);
        assertThat(service.get(service.api("/payments/2")).body())
                .contains(flaw == Knob.PARTIAL_LOOKUPS ? "only a page" : "other references");

        bank.behave(Behaviour.NORMAL);
        assertAllCompleted(stage, 1 + ORDERS);
    }

    @Test
    void twoSuccessesUnderOneReferenceRaiseAnAlarm(Stage stage) throws Exception {
        stage.bank()
                .behave(Behaviour.NORMAL
                        .with(Knob.ERROR_AFTER, 1)
                        .with(Knob.SOUND_LOOKUPS, 1)
                        .with(Knob.DOUBLE_BOOKINGS, 1));
        ServiceProcess service = start(stage);

        stage.shop.place(1);
        until("the outcome", () -> heard(stage) == 1);

        assertThat(service.get(service.admin("/healthcheck")).body())
                .contains("degraded", "more than once under the reference po1:shop:1");
        assertThat(service.get(service.admin("/prometheus")).body()).contains("payonce_bank_duplicates_total 1.0");
        until(
                "the history",
                () -> service.get(service.api("/payments/1"))
                        .body()
                        .contains("2 successes under one reference: ch_1, ch_2"));
    }

    @Test
    void aGatewayThatRefusesEveryOrderFailsNone(Stage stage) throws Exception {
        MockBank bank = stage.bank();
        bank.set(Knob.GATEWAY_REFUSALS, 1);
        ServiceProcess service = start(stage);

        stage.shop.place(ORDERS);
        until("many refusals", () -> bank.calls().answers().getOrDefault(400, 0L) >= 8 * ORDERS || heard(stage) > 0);
        assertThat(stage.witness.now().heard()).isEmpty();
        assertThat(service.get(service.admin("/healthcheck")).body())
                .contains("degraded", "refused as bad_gateway_route");
        assertThat(service.get(service.admin("/prometheus")).body())
                .contains("payonce_breaker_state{state=\"open\"} 1.0");

        bank.set(Knob.GATEWAY_REFUSALS, 0);
        assertAllCompleted(stage, ORDERS);
    }

    @Test
    void theBanksOwnWordsReachNobody(Stage stage) throws Exception {
        stage.bank().behave(Behaviour.NORMAL.with(Knob.REFUSALS, 1).with(Knob.WORDY_REFUSALS, 1));
        ServiceProcess service = start(stage);

        stage.shop.place(1);

        assertThat(stage.settle().heard()).extracting(Heard::reason).containsExactly("refused");
        assertThat(service.get(service.api("/payments/1")).body()
                        + service.process().log())
                .doesNotContain("4242 4242", "Jane Roe");
    }

    @Test
    void anAdapterBuiltForTheFirstReleaseMayBreakItsRulesAndCostsNoOrder(Stage stage) throws Exception {
        stage.environment.putAll(SHORT_TERMS);
        String config = Files.readString(SERVICE.config())
                .replaceFirst(
                        "(?m)^  provider:\n(    .*\n)+",
                        Matcher.quoteReplacement("  provider:\n    type: wayward\n    url: ${BANK_URL}\n"));
        Path jar = buildAdapter(Files.createDirectories(stage.folder));
        ServiceProcess service = stage.instance()
                .from(jar, Files.writeString(stage.folder.resolve("config.yml"), config))
                .start();

        stage.shop.place(ORDERS);
        until(
                "every outcome",
                () -> heard(stage) == ORDERS || !service.deadThreads().isEmpty());

        assertThat(service.deadThreads()).isEmpty();
        assertAllCompleted(stage, ORDERS);
        assertThat(service.get(service.api("/payments/4")).body()
                        + service.process().log())
                .contains("withheld")
                .doesNotContain("42424242", "Jane Roe");
    }

    /** Its manifest names the service's jar, so that it runs as that does. */
    private static Path buildAdapter(Path folder) throws IOException {
        Path source = Folders.project().resolve("sandbox/src/test/resources/wayward/WaywardFactory.java");
        Path classes = folder.resolve("classes");
        Path released = Release.of(Release.earlier().get(0)).jar();
        run("javac", "-proc:none", "-cp", released.toString(), "-d", classes.toString(), source.toString());
        Path services = Files.createDirectories(classes.resolve("META-INF/services"));
        Files.writeString(services.resolve("dev.payonce.bank.BankFactory"), "com.acme.WaywardFactory\n", UTF_8);
        Path manifest = Files.writeString(
                folder.resolve("manifest"),
                "Main-Class: dev.payonce.PayOnceApplication\nClass-Path: "
                        + SERVICE.jar().toUri() + "\n");
        Path jar = folder.resolve("wayward.jar");
        run("jar", "cfm", jar.toString(), manifest.toString(), "-C", classes.toString(), ".");
        return jar;
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private static ServiceProcess start(Stage stage) {
        stage.environment.putAll(SHORT_TERMS);
        return stage.instance().from(SERVICE.jar(), SERVICE.config()).start();
    }

    private static void until(String what, Callable<Boolean> condition) {
        Stage.await(what).pollInterval(Duration.ofMillis(200)).until(condition);
    }

    private static int heard(Stage stage) {
        return stage.witness.now().heard().size();
    }

    private static long charges(MockBank bank) {
        return bank.books().stream()
                .filter(line -> line.status() == Booked.Status.SUCCEEDED)
                .count();
    }

    private static void assertAllCompleted(Stage stage, int orders) {
        assertThat(stage.settle().heard())
                .hasSize(orders)
                .extracting(Heard::type)
                .containsOnly(Heard.Type.COMPLETED);
    }
}
