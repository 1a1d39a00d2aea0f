package dev.payonce.cli;

import dev.payonce.cli.preview.InputVariables;
import dev.payonce.cli.preview.Preview;
import dev.payonce.outbox.InputSettings;
import dev.payonce.payment.Payer;
import dev.payonce.topology.stage.ChargeFrom;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** What {@code inspect} prints. Scripts read a record's place and verdict by their columns. */
record InspectReport(Consumer<String> out) {
    /** 1 is taken: the records could not be read. */
    private static final int NOTHING_CHARGED = 2;

    private static final int ALL_EXTERNAL = 3;

    record Failure(int exitCode, String why) {}

    void settings(InputSettings input, ChargeFrom chargeFrom, ProviderSection bank) {
        out.accept("Amounts are read from %s in %s units. The default currency is %s."
                .formatted(input.amountField(), input.amountUnit(), input.defaultCurrency()));
        out.accept(bank.describe() + " The settings are:");
        out.accept("  CHARGE_FROM="
                + (chargeFrom.equals(ChargeFrom.BEGINNING) ? "beginning" : Instant.ofEpochMilli(chargeFrom.millis())));
        InputVariables.of(input).forEach((variable, value) -> {
            if (!value.isEmpty()) {
                out.accept("  " + variable + "=" + value);
            }
        });
        out.accept("");
    }

    void records(Preview preview) {
        for (Preview.Entry entry : preview.entries()) {
            out.accept("%-10s %-12s %s"
                    .formatted(
                            entry.sample().place(),
                            entry.line().verdict(),
                            entry.line().why() + remarkOn(entry)));
        }
    }

    void totals(Preview preview) {
        out.accept("");
        preview.skippedTypes().forEach(out);
        out.accept(preview.totals() + " Nothing was charged or written.");
    }

    static Optional<Failure> whyNothingIsCharged(Preview preview) {
        if (preview.count("charge") > 0) {
            return Optional.empty();
        } else if (preview.entries().isEmpty()) {
            return nothingCharged("There are no records to read.");
        } else if (preview.count("wait") > 0) {
            return nothingCharged("Records wait for their schemas. Check SCHEMA_REGISTRY_URL and the login.");
        } else if (preview.count("dead letter") > 0) {
            return nothingCharged("Each dead letter above names its cure.");
        } else if (preview.count("external") > 0) {
            return Optional.of(new Failure(
                    ALL_EXTERNAL, "Every order is older than CHARGE_FROM, which is as it should be at a cut-over."));
        } else if (preview.count("free") > 0) {
            return nothingCharged("Every order's amount is zero. Check AMOUNT_FIELD.");
        } else if (preview.count(entry -> entry.skippedType().isPresent()) > 0) {
            return nothingCharged("If one of the skipped types is an order, list it in CHARGE_EVENT, or run init."
                    + " Otherwise read further back with --last.");
        }
        return nothingCharged("None of these records is a new order. Read further back with --last.");
    }

    private static Optional<Failure> nothingCharged(String why) {
        return Optional.of(new Failure(NOTHING_CHARGED, why));
    }

    private static String remarkOn(Preview.Entry entry) {
        return entry.line().verdict().equals("charge")
                ? entry.order()
                        .map(order -> "; payer: " + partsOf(order.payer()))
                        .orElse("")
                : entry.skippedType().map(type -> ": " + type).orElse("");
    }

    /** Never the values: a payment method is a token that moves money. */
    private static String partsOf(Payer payer) {
        if (payer.customerId() == null) {
            return payer.paymentMethod() == null ? "none" : "payment method only";
        }
        return payer.paymentMethod() == null ? "customer only" : "customer and payment method";
    }
}
