package dev.payonce.topology.ledger;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.payonce.kafka.SetupException;
import org.junit.jupiter.api.Test;

class CommitHookProbeTest {
    @Test
    void passesWithTheStreamsThatIsShipped() {
        assertThatNoException().isThrownBy(() -> CommitHookProbe.verify(BeforeCommit::new));
    }

    @Test
    void refusesToStartWhenACommitDoesNotRunTheHook() {
        assertThatThrownBy(() -> CommitHookProbe.verify(() -> new BeforeCommit() {
                    @Override
                    public void flushCache() {}
                }))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("would lose orders");
    }
}
