package dev.payonce.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Outcome;
import dev.payonce.payment.Refusal.Reason;
import dev.payonce.payment.ReplyRequest;
import dev.payonce.payment.Step;
import dev.payonce.topology.dedup.Deduplication;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private static final Coverage COVERAGE = new Coverage();
    private static Optional<String> failure;

    @BeforeAll
    static void runTenThousandSeeds() {
        failure = Simulation.firstFailure(0, 10_000, COVERAGE);
    }

    @Test
    void noSeedBreaksAPromise() {
        assertThat(failure).isEmpty();
    }

    @Test
    void theSeedsReachEveryFaultCornerActionAndOutcome() {
        Stream<Enum<?>> expected = Stream.<Enum<?>[]>of(
                        Fault.values(),
                        Sight.values(),
                        LedgerInput.Action.values(),
                        Outcome.Type.values(),
                        ReplyRequest.Kind.values(),
                        Step.Kind.values(),
                        Deduplication.Verdict.values(),
                        new Reason[] {
                            Reason.EVENT_ID_REUSED, Reason.ORDER_CONFLICT, Reason.SNAPSHOT_ROW, Reason.EXTERNAL_ORDER
                        })
                .flatMap(Stream::of)
                // Nobody else uses the model bank's account. BankAnswersTest covers a stranger's entries.
                .filter(what -> what != Step.Kind.FOREIGN_ENTRY);

        assertThat(expected.filter(what -> COVERAGE.of(what) < 10))
                .as("%s", COVERAGE)
                .isEmpty();
    }

    @Test
    void aSeedReplaysExactly() {
        for (long seed = 0; seed < 50; seed++) {
            assertThat(Simulation.trace(seed))
                    .isEqualTo(Simulation.trace(seed))
                    .isNotEqualTo(Simulation.trace(seed + 1));
        }
    }
}
