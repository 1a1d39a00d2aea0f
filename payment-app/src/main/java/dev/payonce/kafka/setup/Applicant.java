package dev.payonce.kafka.setup;

import dev.payonce.bank.Bank;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An instance that asks to run.
 *
 * @param bank is only ever asked, and only if the ledger does not know it by name
 */
public record Applicant(
        String namespace,
        Pins pins,
        Bank bank,
        Path stateDir,
        @Nullable String commandTopic) {}
