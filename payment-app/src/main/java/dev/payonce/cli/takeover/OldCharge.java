package dev.payonce.cli.takeover;

import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Money;

/** A charge that the previous system made, as a {@code line} of the file states it. */
record OldCharge(int line, String orderId, Money amount, String chargeId) {
    LedgerInput.Import toImport() {
        return new LedgerInput.Import(orderId, amount, chargeId);
    }
}
