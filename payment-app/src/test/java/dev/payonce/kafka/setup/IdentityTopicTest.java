package dev.payonce.kafka.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.format.Binding;
import dev.payonce.format.PinnedSettings;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IdentityTopicTest {
    @Test
    void ofTwoInstancesThatWriteTogetherTheFirstStands() {
        PinnedSettings first = new PinnedSettings("shop", 6);
        IdentityTopic.Contents contents = IdentityTopic.Contents.EMPTY
                .followedBy(first.toBytes())
                .followedBy(new PinnedSettings("other", 3).toBytes())
                .followedBy(binding(1, "won").toBytes())
                .followedBy(binding(1, "lost").toBytes());

        assertThat(contents).isEqualTo(new IdentityTopic.Contents(first, binding(1, "won")));
        assertThat(contents.followedBy(binding(2, "next").toBytes())
                        .followedBy(binding(1, "late").toBytes())
                        .binding())
                .isEqualTo(binding(2, "next"));
    }

    private static Binding binding(long revision, String folder) {
        return new Binding(
                revision, new Binding.Ledger(Map.of(), 0, folder, null), Binding.Terms.NONE, Binding.Surroundings.NONE);
    }
}
