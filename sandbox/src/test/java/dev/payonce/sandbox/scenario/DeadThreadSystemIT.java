package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.scenario.Stage.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.payonce.sandbox.evidence.Summary;
import dev.payonce.sandbox.service.DeadThread;
import dev.payonce.sandbox.service.ServiceProcess;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Shows that a scenario fails when a stream thread dies, and holds {@link DeadThread} to what the service logs. */
@Tag("systems")
@ExtendWith(Stages.class)
class DeadThreadSystemIT {

    private static final Pattern COUNTED = Pattern.compile("(?m)^payonce_thread_deaths_total [1-9]");

    /** Version 15, which a later release might write, so that a reader which meets it stops. */
    private static final byte[] POISON = {30};

    @Test
    void aDeadThreadFailsAScenarioThatKeptEveryPromiseEvenAfterAKill(Stage stage) {
        ServiceProcess service = stage.instance().start();
        stage.shop.place(20);
        stage.settle();

        stage.write(stage.repartitionTopic("by-order-id"), "1", POISON);
        await("the service to count a death")
                .until(() -> COUNTED.matcher(
                                service.get(service.admin("/prometheus")).body())
                        .find());
        service.wipe();

        assertThat(Summary.of(stage.witness.now()).isClean()).isTrue();
        assertThat(service.deadThreads()).isNotEmpty().noneMatch(DeadThread::isCutOffFromKafka);
        stage.excuseThreadsCutOffFromKafka();
        assertThatThrownBy(stage::close)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("dead stream threads", "version");
    }
}
