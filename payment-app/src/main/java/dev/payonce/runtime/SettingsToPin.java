package dev.payonce.runtime;

import dev.payonce.bank.BankSettings;
import dev.payonce.kafka.SetupException;
import dev.payonce.kafka.setup.Pins;
import dev.payonce.outbox.InputSettings;
import dev.payonce.topology.stage.ChargeFrom;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

/** The parts of the configuration that hold the settings on which all instances must agree. */
public record SettingsToPin(ChargeFrom chargeFrom, InputSettings input, BankSettings bank) {
    private static final Duration FURTHEST_AHEAD = Duration.ofDays(7);

    /** May ask the bank who it is, and throws an {@code IOException} if it does not say. */
    public Pins pins(Instant now) throws IOException {
        Instant from =
                chargeFrom.millis() == ChargeFrom.BEGINNING.millis() ? null : Instant.ofEpochMilli(chargeFrom.millis());
        if (from != null && from.isAfter(now.plus(FURTHEST_AHEAD))) {
            throw new SetupException("CHARGE_FROM is " + from + ", which is more than a week ahead. No order before it"
                    + " would ever be charged. Check the date, or start nearer to it.");
        }
        return Pins.of(input, from, bank.provider().identifyBank(bank));
    }
}
