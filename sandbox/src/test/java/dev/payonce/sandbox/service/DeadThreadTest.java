package dev.payonce.sandbox.service;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DeadThreadTest {

    private static final String DIED =
            "ERROR [2027-03-01 09:00:00,120] dev.payonce.runtime.StreamsWatch: A stream thread died, and is replaced\n";

    @Test
    void onlyATimeOutOrAFenceOfKafkasOwnCountsAsBeingCutOff() {
        String log = DIED + "! org.apache.kafka.common.errors.TimeoutException: Timeout expired\n! at a.B.c(B.java:1)\n"
                + DIED + "! org.apache.kafka.common.errors.RecordTooLargeException: The message is 9 bytes\n"
                + DIED + "! java.lang.IllegalStateException: org.apache.kafka.common.errors.TimeoutException\n"
                + DIED + "! java.util.concurrent.TimeoutException: null\n";

        assertThat(DeadThread.in(log))
                .extracting(DeadThread::isCutOffFromKafka)
                .containsExactly(true, false, false, false);
    }

    @Test
    void aDeathWhoseCauseWasLostToAKillIsNotExcused() {
        assertThat(DeadThread.in(DIED))
                .extracting(DeadThread::isCutOffFromKafka)
                .containsExactly(false);
    }
}
