package dev.payonce.kafka.setup;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicRoleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            STORE   | 1 | cleanup.policy=compact retention.ms=1000             | {}
            STORE   | 1 | cleanup.policy=compact,delete                        | {cleanup.policy=compact}
            STORE   | 1 | cleanup.policy=delete retention.ms=-1                | {cleanup.policy=compact}
            STORE   | 1 | max.message.bytes=10000                              | {max.message.bytes=1048588}
            MEMORY  | 1 | cleanup.policy=delete,compact retention.ms=9999999999 | {}
            MEMORY  | 1 | cleanup.policy=compact retention.ms=1000             | {}
            MEMORY  | 1 | cleanup.policy=compact,delete retention.ms=604800000 | {retention.ms=2592000000}
            HOP     | 1 | cleanup.policy=compact retention.ms=604800000        | {cleanup.policy=delete, retention.ms=-1}
            HOP     | 1 | retention.ms=9223372036854775807 retention.bytes=5   | {retention.bytes=-1}
            ARCHIVE | 1 | retention.ms=604800000 max.message.bytes=10000       | {retention.ms=-1}
            CHANNEL | 1 | retention.ms=1000 unclean.leader.election.enable=true | {}
            CHANNEL | 2 | unclean.leader.election.enable=true                  | {unclean.leader.election.enable=false}
            """)
    void onlyWhatCanLoseRecordsIsCorrected(TopicRole role, int replicas, String settings, String corrections) {
        Map<String, String> actual = Splitter.on(' ').withKeyValueSeparator('=').split(settings);

        assertThat(role.corrections(actual, replicas)).hasToString(corrections);
    }
}
