package dev.payonce.sandbox.service;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A stream thread that died. The service replaces it and does its work again, so the promises alone would hide the bug
 * that killed it. Deaths are read from the log because it outlives a kill, which the service's counter does not.
 * {@code DeadThreadSystemIT} kills a real thread, and fails if the log and this class no longer agree.
 *
 * @param cause the innermost exception, with its message
 */
public record DeadThread(String cause) {

    private static final Pattern LOGGED = Pattern.compile("(?m)^ERROR .*A stream thread died.*(?:\\R! (.*))?");

    /** How Kafka's client says that a broker did not answer in time, or that it gave up the transaction meanwhile. */
    private static final Pattern CUT_OFF = Pattern.compile("org\\.apache\\.kafka\\.common\\.errors\\."
            + "(Timeout|ProducerFenced|InvalidProducerEpoch|InvalidTxnState)Exception\\b");

    static List<DeadThread> in(String log) {
        return LOGGED.matcher(log)
                .results()
                .map(death -> new DeadThread(death.group(1) == null ? death.group() : death.group(1)))
                .toList();
    }

    /** The one death that is no bug, and only where a run has stopped a broker or frozen the instance. */
    public boolean isCutOffFromKafka() {
        return CUT_OFF.matcher(cause).lookingAt();
    }
}
