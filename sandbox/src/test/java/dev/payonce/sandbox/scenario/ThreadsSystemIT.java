package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.scenario.Stage.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Evidence;
import dev.payonce.promises.Heard;
import dev.payonce.promises.Sent;
import dev.payonce.sandbox.service.ServiceProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** An instance's threads share its way to the bank and its memory, and hand partitions to one another. */
@Tag("systems")
@ExtendWith(Stages.class)
class ThreadsSystemIT {

    private static final int THREADS = 3;
    private static final int WAVE = Size.of(450, 2_500);

    @Test
    void killsOfInstancesWithSeveralThreadsBreakNoPromise(Stage stage) {
        stage.bank().behave(CrashIT.FAULTY);
        stage.environment.put("STREAM_THREADS", Integer.toString(THREADS));
        stage.environment.put("BANK_TIMEOUT", "2s");
        // Few enough that the threads compete for them.
        stage.environment.put("BANK_MAX_IN_FLIGHT", "100");
        ServiceProcess first = stage.instance().start();
        stage.awaitWorkSharedBy(THREADS);

        CrashIT.killWithCallsOpen(stage, first, WAVE, 2);
        first.start();
        ServiceProcess second = stage.instance().start();
        stage.awaitWorkSharedBy(2 * THREADS);
        CrashIT.killWithCallsOpen(stage, first, WAVE, 2);
        stage.awaitWorkSharedBy(THREADS);
        CrashIT.killWithCallsOpen(stage, second, WAVE, 2);
        second.wipe();
        second.start();

        Evidence evidence = stage.settle();
        assertThat(evidence.heard()).extracting(Heard::type).contains(Heard.Type.values());
        assertThat(stage.bank().calls().replays() + stage.bank().calls().lookUps())
                .as("calls made good after a kill")
                .isPositive();
        stage.awaitWorkSharedBy(THREADS);
        evidence.sent().stream()
                .map(Sent::orderId)
                .distinct()
                .limit(60)
                .forEach(orderId -> await("the API to read order " + orderId + ", on whichever thread it is")
                        .until(() ->
                                second.get(second.api("/payments/" + orderId)).statusCode() == 200));
    }
}
