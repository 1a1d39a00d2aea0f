package dev.payonce.ops.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.payonce.topology.stage.NoOwnerException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ExternalOrderCounterTest {
    private final List<Integer> scanned = new ArrayList<>();
    private Instant now = Instant.EPOCH;
    private final ExternalOrderCounter counter = new ExternalOrderCounter(() -> now);

    @Test
    void whileItRestsItScansOnlyAPartitionThatIsNewHere() {
        counter.refresh(Set.of(1, 2), this::scan);
        assertThat(counter.latest()).isEqualTo(30);
        scanned.clear();
        now = now.plusSeconds(1);
        counter.refresh(Set.of(2, 3), this::scan);
        assertThat(scanned).containsExactly(3);
        assertThat(counter.latest()).isEqualTo(50);

        now = now.plus(Duration.ofDays(1));
        counter.refresh(Set.of(2, 3), partition -> 0);
        assertThat(counter.latest()).isZero();
    }

    @Test
    void thereIsNoCountUntilEveryPartitionHasOne() {
        counter.refresh(Set.of(1), this::scan);
        assertThatThrownBy(() -> counter.refresh(Set.of(1, 2), partition -> {
                    throw new NoOwnerException("moving");
                }))
                .isInstanceOf(NoOwnerException.class);
        assertThat(counter.latest()).isNull();
    }

    private long scan(int partition) {
        scanned.add(partition);
        return 10L * partition;
    }
}
