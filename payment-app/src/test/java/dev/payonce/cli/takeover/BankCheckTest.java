package dev.payonce.cli.takeover;

import static dev.payonce.payment.BankAnswer.Standing.PENDING;
import static dev.payonce.payment.BankAnswer.Standing.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.payonce.bank.Bank;
import dev.payonce.bank.ChargeReport;
import dev.payonce.bank.Dispatcher;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.Money;
import dev.payonce.payment.PaymentIds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BankCheckTest {
    private static final ChargeReport CANNOT_TELL = new ChargeReport.CannotTell("no such route");

    private final List<String> said = new ArrayList<>();
    private final List<String> asked = new ArrayList<>();
    private final List<Duration> pauses = new ArrayList<>();

    @Test
    void aChargeThatTheBankDoesNotBearOutIsRefusedByItsLine() {
        Map<String, ChargeReport> books = Map.of(
                "ch_1", known("ch_1"),
                "ch_2", new ChargeReport.Known("ch_2", null, 501, "USD", SUCCEEDED),
                "ch_3", new ChargeReport.Known("ch_3", null, 500, "EUR", SUCCEEDED),
                "ch_4", new ChargeReport.Known("ch_4", null, 500, "USD", PENDING),
                "ch_5", new ChargeReport.Known("ch_5", "po1:shop:9", 500, "USD", SUCCEEDED),
                "ch_6", CANNOT_TELL);
        assertThatThrownBy(() -> check(7, id -> books.getOrDefault(id, new ChargeReport.NoSuchCharge())))
                .hasMessageContaining("Lines refused: 6.");
        assertThat(said)
                .contains(
                        "Line 2, order 2: the charge ch_2 is for 501 minor units of USD at the bank, not for 500 of USD.",
                        "Line 4, order 4: the charge ch_4 has not succeeded, but is pending.",
                        "Line 7, order 7: the bank does not have the charge ch_7.");
    }

    @Test
    void aBankThatCannotBeAskedIsNamedAndSpared() {
        check(1_000, id -> CANNOT_TELL);
        assertThat(said).singleElement().asString().contains("NOT checked");
        assertThat(asked).hasSize(101);
    }

    @Test
    void idsOfTheWrongKindDoNotPassForABankThatCannotBeAsked() {
        assertThatThrownBy(() -> check(3, id -> id.startsWith("ch_") ? CANNOT_TELL : new ChargeReport.NoSuchCharge()))
                .hasMessageContaining("Lines refused: 3.");
    }

    @Test
    void aCallThatFailsIsMadeAgainAfterAPause() {
        Set<String> failed = new HashSet<>();
        check(250, id -> id.endsWith("7") && failed.add(id) ? new ChargeReport.Unanswered("rate limited") : known(id));
        assertThat(asked).hasSize(275);
        assertThat(pauses).isNotEmpty();
        assertThat(said).containsExactly("Charges checked with the bank: 250.");
    }

    @Test
    void aBankThatIsDownStopsTheImport() {
        assertThatThrownBy(() -> check(250, id -> new ChargeReport.Unanswered("HTTP 503")))
                .hasMessageContainingAll("HTTP 503", "Nothing was imported");
    }

    private static ChargeReport known(String id) {
        return new ChargeReport.Known(id, "legacy", 500, "USD", SUCCEEDED);
    }

    private void check(int rows, Function<String, ChargeReport> books) {
        Bank bank = new Bank() {
            @Override
            public void call(BankCall call, Consumer<BankAnswer> onAnswer) {
                throw new AssertionError("An import moves no money");
            }

            @Override
            public CompletableFuture<ChargeReport> fetchCharge(String id) {
                asked.add(id);
                return CompletableFuture.completedFuture(books.apply(id));
            }
        };
        List<OldCharge> charges = IntStream.rangeClosed(1, rows)
                .mapToObj(line -> new OldCharge(line, "" + line, Money.of(500, "USD"), "ch_" + line))
                .toList();
        Objections objections = new Objections();
        new BankCheck(bank, new PaymentIds("shop"), new Dispatcher.Budget(16, 0, 1, 1_000), pauses::add)
                .check(charges, objections, said::add);
        objections.raise(said::add);
    }
}
