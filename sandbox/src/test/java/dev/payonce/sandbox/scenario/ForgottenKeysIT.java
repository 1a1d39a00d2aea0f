package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.scenario.Stage.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.Knob;
import dev.payonce.sandbox.service.ServiceProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** An instance is away for so long that the bank forgets its keys, and any of them would charge again. */
@ExtendWith(Stages.class)
class ForgottenKeysIT {

    private static final int ORDERS = Size.of(200, 2_000);
    private static final long MAX_IN_FLIGHT = ORDERS / 5;
    private static final Duration KEY_LIFETIME = Duration.ofSeconds(Size.of(10, 20));

    @Test
    void anInstanceKilledWithCallsOpenAsksBeforeItChargesAgain(Stage stage) {
        ServiceProcess service = instance(stage).start();
        placeOrdersUntilCallsAreOpen(stage);

        service.process().kill();
        outliveKeysUsedBefore(Instant.now());
        stage.bank().set(Knob.LATENCY_MS, 10);
        service.start();

        assertThat(stage.settle().books()).hasSize(ORDERS);
        assertThat(stage.bank().calls().lookUps()).isPositive();
    }

    /** It wakes with answers to apply and calls to send, for tasks that another instance has finished. */
    @Test
    @Tag("systems")
    void aPausedInstanceThatWakesAfterLosingItsTasksDoesNoHarm(Stage stage) {
        List<ServiceProcess> instances = List.of(instance(stage).start(), instance(stage));
        stage.excuseThreadsCutOffFromKafka();
        int rounds = Size.of(1, 3);
        for (int round = 0; round < rounds; round++) {
            ServiceProcess sleeper = instances.get(round % 2);
            placeOrdersUntilCallsAreOpen(stage);

            pauseWithNoRequestHalfSent(stage, sleeper, round == 0 ? 1 : 2);
            stage.bank().set(Knob.LATENCY_MS, 10);
            if (round == 0) {
                instances.get(1).start();
            }
            await("the other instance to finish")
                    .until(() -> stage.witness.now().heard().size()
                            >= stage.shop.sent().size());
            outliveKeysUsedBefore(Instant.now());
            sleeper.process().resume();
            stage.awaitWorkSharedBy(2);
        }
        stage.shop.place(ORDERS);

        assertThat(stage.settle().books()).hasSameSizeAs(stage.shop.sent());
    }

    /**
     * The promises assume that no process is paused between its last check of a window and the sending of the request.
     * An instance cannot be there while the bank holds every call that it may have open.
     */
    private static void pauseWithNoRequestHalfSent(Stage stage, ServiceProcess sleeper, int running) {
        BooleanSupplier full = () -> stage.bank().calls().open() == running * MAX_IN_FLIGHT;
        await("a pause with every call at the bank").until(() -> {
            if (full.getAsBoolean()) {
                sleeper.process().pause();
                if (full.getAsBoolean()) {
                    return true;
                }
                sleeper.process().resume();
            }
            if (stage.bank().books().size() >= stage.shop.sent().size()) {
                stage.shop.place(ORDERS);
            }
            return false;
        });
    }

    /** Its limit leaves most calls waiting in a queue. */
    private static ServiceProcess instance(Stage stage) {
        return stage.instance()
                .set("BANK_HTTP", "2")
                .set("BANK_TIMEOUT", "1s")
                .set("BANK_KEY_LIFETIME", KEY_LIFETIME.toSeconds() + "s")
                .set("BANK_MAX_IN_FLIGHT", Long.toString(MAX_IN_FLIGHT));
    }

    private static void placeOrdersUntilCallsAreOpen(Stage stage) {
        stage.bank()
                .behave(Behaviour.NORMAL
                        .with(Knob.KEY_LIFETIME_MS, (double) KEY_LIFETIME.toMillis())
                        .with(Knob.LATENCY_MS, 700));
        long before = stage.bank().calls().total();
        stage.shop.place(ORDERS);
        await("the second batch of calls")
                .until(stage.bank()::calls, calls -> calls.total() > before + MAX_IN_FLIGHT && calls.open() > 0);
        assertThat(stage.bank().calls().overHttp2()).isPositive();
    }

    private static void outliveKeysUsedBefore(Instant lastUse) {
        await("the bank to forget its keys").until(() -> Instant.now().isAfter(lastUse.plus(KEY_LIFETIME)));
    }
}
