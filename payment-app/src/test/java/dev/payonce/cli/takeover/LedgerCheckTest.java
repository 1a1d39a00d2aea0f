package dev.payonce.cli.takeover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.payonce.payment.BankTerms;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.LedgerInput.Origin;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import dev.payonce.payment.Payment;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.PaymentMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LedgerCheckTest {
    private static final Money PRICE = Money.of(500, "USD");
    private static final PaymentMachine MACHINE = new PaymentMachine(new PaymentIds("shop"), new BankTerms(1, 4));

    private final Objections objections = new Objections();
    private final List<String> said = new ArrayList<>();
    private LedgerCheck check;

    @BeforeEach
    void readFourRows(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("charges.csv"),
                "order,amount_minor,currency,charge\n1,500,USD,a\n2,500,USD,b\n3,500,USD,c\n4,500,USD,d");
        check = new LedgerCheck(ChargeFile.read(file, new Layout(Map.of(), null, null), objections), objections);
    }

    @Test
    void whatIsInTheLedgerOrItsLogIsNotWrittenAgain() {
        check.meet(new LedgerInput.Import("1", PRICE, "a"));
        check.meet(after(new LedgerInput.Import("2", PRICE, "b")));
        check.meet(after(created("3", PRICE, Origin.BEFORE_CHARGE_FROM)));
        objections.raise(said::add);
        assertThat(check.fresh()).extracting(OldCharge::orderId).containsExactly("3", "4");
    }

    @Test
    void aRowThatContradictsTheLedgerIsRefused() {
        check.meet(new LedgerInput.Import("1", PRICE, "z"));
        check.meet(after(created("2", PRICE, Origin.LIVE)));
        check.meet(after(created("3", Money.of(50_000, "USD"), Origin.BEFORE_CHARGE_FROM)));
        check.meet(after(new LedgerInput.Import("9", PRICE, "d")));
        assertThatThrownBy(() -> objections.raise(said::add)).hasMessageContaining("Lines refused: 4.");
        assertThat(String.join("\n", said))
                .containsSubsequence("gave it z", "is charging here", "is for 500.00 USD", "belongs to order 9");
    }

    @Test
    void earlierCancellationsAreToldApartByWhoseTheyWere() {
        check.meet(after(created("1", PRICE, Origin.BEFORE_CHARGE_FROM), cancelled("1", Origin.LIVE)));
        check.meet(after(cancelled("2", Origin.BEFORE_CHARGE_FROM)));
        check.meet(after(cancelled("3", Origin.BEFORE_CHARGE_FROM), new LedgerInput.Import("3", PRICE, "c")));
        check.meet(after(created("8", PRICE, Origin.BEFORE_CHARGE_FROM)));
        check.describeWhatIsLeft(said::add);
        assertThat(String.join("\n", said))
                .containsSubsequence("dead letter: 1.", "--reason external_order", "snapshot: 2.", "this file: 1.");
    }

    static LedgerInput created(String orderId, Money amount, Origin origin) {
        return new LedgerInput.Delivery(new OrderEvent.Created("e" + orderId, orderId, amount, Payer.NONE), origin, 0);
    }

    static LedgerInput cancelled(String orderId, Origin origin) {
        return new LedgerInput.Delivery(new OrderEvent.Cancelled("x" + orderId, orderId), origin, 0);
    }

    /** All a day after the epoch. */
    static Payment after(LedgerInput... inputs) {
        Payment payment = Payment.unseen(inputs[0].orderId());
        for (LedgerInput input : inputs) {
            payment = MACHINE.decide(payment, input, Duration.ofDays(1).toMillis())
                    .payment();
        }
        return payment;
    }
}
