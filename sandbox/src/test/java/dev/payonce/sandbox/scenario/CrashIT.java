package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.scenario.Stage.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Evidence;
import dev.payonce.promises.Heard;
import dev.payonce.promises.Sent;
import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.Knob;
import dev.payonce.sandbox.evidence.OrderFeed;
import dev.payonce.sandbox.service.ServiceProcess;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(Stages.class)
class CrashIT {

    /** Slow enough that a kill always finds calls open. */
    private static final Behaviour HONEST = Behaviour.NORMAL.with(Knob.LATENCY_MS, 200);

    static final Behaviour FAULTY = HONEST.with(Knob.FAULTS, 0.1)
            .with(Knob.STALL_MS, 3_000)
            .with(Knob.LOOKUP_LAG_MS, 500)
            .with(Knob.DECLINES, 0.1)
            .with(Knob.REFUND_DECLINES, 0.1)
            .with(Knob.REFUSALS, 0.01)
            .with(Knob.PENDING, 0.05);

    record Plan(int orders, int cancelEvery, int kills, int wipes, boolean faulty, String http, String sagaFormat) {}

    static List<Plan> plans() {
        return Size.of(
                List.of(new Plan(900, 2, 2, 1, true, "1.1", "json")),
                List.of(
                        new Plan(2_000, 0, 5, 2, false, "1.1", "avro"),
                        new Plan(5_000, 0, 5, 2, true, "1.1", "json"),
                        new Plan(1_500, 1, 1, 0, true, "2", "avro")));
    }

    @ParameterizedTest
    @MethodSource("plans")
    void killsWithCallsOpenBreakNoPromise(Plan plan, Stage stage) {
        stage.bank().behave(plan.faulty ? FAULTY : HONEST);
        ServiceProcess service = stage.instance()
                .set("BANK_TIMEOUT", "2s")
                .set("BANK_HTTP", plan.http)
                .set("SAGA_FORMAT", plan.sagaFormat)
                .start();

        for (int kill = 0; kill < plan.kills; kill++) {
            killWithCallsOpen(stage, service, plan.orders / plan.kills, plan.cancelEvery);
            if (kill < plan.wipes) {
                service.wipe();
            }
            service.start();
        }

        Evidence evidence = stage.settle();
        assertThat(stage.bank().calls().replays() + stage.bank().calls().lookUps())
                .as("calls made good after a kill")
                .isPositive();
        if (plan.cancelEvery > 0) {
            assertThat(evidence.heard()).extracting(Heard::type).contains(Heard.Type.values());
        }
    }

    static void killWithCallsOpen(Stage stage, ServiceProcess service, int wave, int cancelEvery) {
        int target = stage.bank().books().size() + wave / 4;
        sendWave(stage.shop, wave, cancelEvery);
        await("calls to be open")
                .until(() -> stage.bank().books().size() >= target
                        && stage.bank().calls().open() > 0);
        service.process().kill();
    }

    /** Cancellations come just before their order, just after it, or after the wave; some twice, under a new id. */
    private static void sendWave(OrderFeed shop, int size, int cancelEvery) {
        List<Sent.Created> orders = Stream.iterate(1, i -> i + 1)
                .limit(size)
                .map(i -> i % 49 == 0 ? shop.next(0) : shop.next())
                .toList();
        var later = Stream.<String>builder();
        for (int i = 0; i < size; i++) {
            String id = orders.get(i).orderId();
            int timing = cancelEvery > 0 && i % cancelEvery == 0 ? i / cancelEvery % 4 : -1;
            if (timing == 0) {
                shop.cancel(id);
            }
            shop.publish(orders.get(i));
            if (timing == 1 || timing == 2) {
                shop.cancel(id);
            }
            if (timing >= 2) {
                later.add(id);
            }
        }
        later.build().forEach(shop::cancel);
        shop.flush();
    }
}
