package dev.payonce.cli.reconcile;

import static dev.payonce.payment.BankAnswer.Standing.DECLINED;
import static dev.payonce.payment.BankAnswer.Standing.PENDING;
import static dev.payonce.payment.BankAnswer.Standing.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankTerms;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import dev.payonce.payment.Payment;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.PaymentMachine;
import dev.payonce.payment.State;
import dev.payonce.payment.Step;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReconciliationTest {
    private static final PaymentIds NAMES = new PaymentIds("shop");
    private static final State.Order ORDER = new State.Order(Money.of(500, "USD"), Payer.NONE);
    private static final State COMPLETED = new State.Completed(ORDER, "ch");
    private static final State REFUNDED = new State.Refunded(ORDER, "ch", "re");

    private final Reconciliation reconciliation =
            new Reconciliation(NAMES, Instant.ofEpochMilli(1000), Instant.ofEpochMilli(2000));

    @ParameterizedTest
    @ValueSource(strings = {"42", "refund1", "Đơn: 1"})
    void aChargeAndARefundThatWasRetriedMatch(String orderId) {
        onStatement(NAMES.reference(orderId, 0), 500, SUCCEEDED);
        onStatement(NAMES.reference(orderId, 1), 500, DECLINED);
        onStatement(NAMES.reference(orderId, 2), -500, SUCCEEDED);
        reconciliation.check(new Payment(orderId, REFUNDED, List.of()));
        assertThat(reconciliation.report()).isEqualTo(new Reconciliation.Report(2, 0, 0, List.of()));
    }

    @Test
    void twoRefundsUnderTwoReferencesAreDoubled() {
        IntStream.range(0, 3).forEach(leg -> onStatement(NAMES.reference("1", leg), 500, SUCCEEDED));
        assertThat(differencesWith(REFUNDED)).containsExactly("doubled");
    }

    @Test
    void aChargeByThePreviousSystemIsDoubledOnlyIfWeChargedToo() {
        onStatement(NAMES.reference("1", 0), 500, SUCCEEDED);
        for (String orderId : List.of("1", "old")) {
            reconciliation.add(new Line(1, "legacy", 500, ORDER.amount().currency(), SUCCEEDED, "", orderId));
        }
        reconciliation.check(new Payment("old", new State.External(null, "cancel"), List.of()));
        assertThat(differencesWith(COMPLETED)).containsExactly("doubled");
    }

    @Test
    void anImportedChargeIsMatchedByItsIdAndMayBeOlderThanTheStatement() {
        reconciliation.add(new Line(1, "legacy", 500, ORDER.amount().currency(), SUCCEEDED, "a", ""));
        reconciliation.add(new Line(2, "legacy", 501, ORDER.amount().currency(), SUCCEEDED, "b", "b"));
        for (String id : List.of("a", "b", "older")) {
            State.Order imported = new State.Order(ORDER.amount(), Payer.NONE, true);
            reconciliation.check(new Payment(id, new State.Completed(imported, id), List.of()));
        }
        assertThat(reconciliation.report().matched()).isOne();
        assertThat(reconciliation.report().differences())
                .extracting(difference -> difference.kind().code() + " " + difference.subject())
                .containsExactly("amount_differs order b");
    }

    @Test
    void anotherCurrencyIsAnotherAmount() {
        reconciliation.add(new Line(1, NAMES.reference("1", 0), 500, Currency.getInstance("EUR"), SUCCEEDED, "", ""));
        assertThat(differencesWith(COMPLETED)).containsExactly("amount_differs");
    }

    @Test
    void moneyTakenForAFailedPaymentIsMissingInTheLedger() {
        onStatement(NAMES.reference("1", 0), 500, SUCCEEDED);
        assertThat(differencesWith(new State.Failed(ORDER, "ch", "declined"))).containsExactly("missing_in_ledger");
    }

    @Test
    void aPendingLineDoesNotBearOutACompletedPayment() {
        onStatement(NAMES.reference("1", 0), 500, PENDING);
        assertThat(differencesWith(COMPLETED)).containsExactly("missing_at_bank");
    }

    @Test
    void onlyWhatWasSettledInThePeriodIsMissed() {
        for (long at : List.of(999L, 1000L, 2000L)) {
            reconciliation.check(new Payment("" + at, COMPLETED, List.of(new Step(at, Step.Kind.COMPLETED, null))));
        }
        assertThat(reconciliation.report().differences())
                .extracting(Difference::subject)
                .containsExactly("order 1000");
    }

    @Test
    void openPaymentsFreeOrdersAndOtherShopsAreNoDifference() {
        LedgerInput created = new LedgerInput.Delivery(
                new OrderEvent.Created("e", "open", ORDER.amount(), Payer.NONE), LedgerInput.Origin.LIVE, 0);
        onStatement(NAMES.reference("open", 0), 500, SUCCEEDED);
        onStatement(new PaymentIds("other").reference("1", 0), 500, SUCCEEDED);
        reconciliation.check(new PaymentMachine(NAMES, new BankTerms(1000, 100_000))
                .decide(Payment.unseen("open"), created, 0)
                .payment());
        reconciliation.check(new Payment(
                "free", new State.Completed(new State.Order(Money.of(0, "USD"), Payer.NONE), null), List.of()));
        assertThat(reconciliation.report()).isEqualTo(new Reconciliation.Report(0, 1, 1, List.of()));
    }

    private void onStatement(String reference, long minor, BankAnswer.Standing standing) {
        reconciliation.add(new Line(1, reference, minor, ORDER.amount().currency(), standing, "", ""));
    }

    private List<String> differencesWith(State state) {
        reconciliation.check(new Payment("1", state, List.of()));
        return reconciliation.report().differences().stream()
                .map(difference -> difference.kind().code())
                .toList();
    }
}
