package dev.payonce.cli.takeover;

import static dev.payonce.cli.takeover.LedgerCheckTest.after;
import static dev.payonce.cli.takeover.LedgerCheckTest.cancelled;
import static dev.payonce.cli.takeover.LedgerCheckTest.created;
import static dev.payonce.payment.LedgerInput.Origin.BEFORE_CHARGE_FROM;
import static dev.payonce.payment.LedgerInput.Origin.SNAPSHOT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Money;
import dev.payonce.payment.Payment;
import dev.payonce.payment.State;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExternalOrdersTest {
    private static final Money PRICE = Money.of(500, "USD");
    private static final Instant SINCE = Instant.ofEpochMilli(1_000);
    private static final Period SECOND_SECOND = new Period(SINCE, Instant.ofEpochMilli(2_000), false);

    private final List<ExternalOrder> orders = new ArrayList<>();
    private final List<String> said = new ArrayList<>();

    @Test
    void aPeriodIsThatOfTheRecordsAndEndsBeforeItsEnd() {
        for (long at : List.of(999L, 1_000L, 1_999L, 2_000L)) {
            early("" + at).meet("e" + at, false, at);
        }
        add(created("yen", Money.of(700, "JPY"), BEFORE_CHARGE_FROM)).meet("eyen", false, 1_500);
        add(created("off", PRICE, BEFORE_CHARGE_FROM), cancelled("off", BEFORE_CHARGE_FROM))
                .meet("eoff", false, 1_600);
        assertThat(preview(SECOND_SECOND)).containsExactly("1000", "yen", "off", "1999");
        assertThat(said)
                .containsExactly(
                        "To be charged: 3, for 700 JPY and 10.00 USD.", "To be reported to the saga as cancelled: 1.");
    }

    @Test
    void aRepeatDoesNotBringAnOlderOrderIntoThePeriod() {
        ExternalOrder repeated = early("repeated");
        repeated.meet("erepeated", false, 1_500);
        repeated.meet("another", false, 500);
        early("expired").meet("another", false, 1_500);
        early("resent").meet("eresent", false, Duration.ofDays(2).toMillis());
        assertThat(preview(new Period(SINCE, Instant.MAX, false))).isEmpty();
        assertThat(said).anyMatch(line -> line.startsWith("Left out 2 of unknown time"));
    }

    @Test
    void anOrderWhoseRecordIsGoneGoesByWhenItWasSetAsideOnlyIfAsked() {
        early("gone");
        assertThat(preview(new Period(SINCE, Instant.MAX, false))).isEmpty();
        assertThat(preview(new Period(SINCE, Instant.MAX, true))).containsExactly("gone");
    }

    @Test
    void snapshotRowsAndBareCancellationsAreListedButNeverReleasedByPeriod() {
        add(created("row", PRICE, SNAPSHOT)).meet("erow", true, 1_500);
        early("early row").meet("eearly row", true, 1_500);
        add(cancelled("bare", BEFORE_CHARGE_FROM));
        assertThat(preview(Period.ALWAYS)).isEmpty();
        new ExternalOrders(orders, said::add).list(Period.ALWAYS);
        assertThat(said)
                .map(line -> line.replaceAll(" +", " "))
                .containsSubsequence(
                        "unknown 1970-01-02T00:00:00Z cancellation_only yes unknown bare",
                        "1970-01-01T00:00:01.500Z 1970-01-02T00:00:00Z snapshot_row no 5.00 USD early row",
                        "External orders: 3. Not cancelled: 2, for 10.00 USD.");
    }

    private ExternalOrder early(String orderId) {
        return add(created(orderId, PRICE, BEFORE_CHARGE_FROM));
    }

    private ExternalOrder add(LedgerInput... inputs) {
        Payment payment = after(inputs);
        ExternalOrder order = new ExternalOrder(payment, (State.External) payment.state());
        orders.add(order);
        return order;
    }

    private List<String> preview(Period period) {
        return new ExternalOrders(orders, said::add).preview(period);
    }
}
