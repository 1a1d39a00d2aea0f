package dev.payonce.bank;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankAnswer.Entry;
import dev.payonce.payment.BankAnswer.Found;
import dev.payonce.payment.BankAnswer.Standing;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.Money;
import dev.payonce.payment.Payer;
import dev.payonce.payment.PaymentIds;
import io.dropwizard.util.Duration;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What every adapter must do with a bank that is well, which may be the real one. {@link FaultContract} has the rest. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class BankContract {
    protected static final PaymentIds NAMES = new PaymentIds("contract");
    protected static final Money PRICE = Money.of(1999, "USD");
    protected static final Found NOTHING = new Found(List.of());

    private final List<AtomicInteger> answerCounts = new ArrayList<>();
    protected Bank bank;

    protected abstract BankFactory provider();

    protected abstract Payer goodPayer() throws Exception;

    protected abstract Payer declinedPayer() throws Exception;

    @BeforeAll
    void connect() {
        bank = build(provider(), Duration.seconds(30));
    }

    @AfterAll
    void disconnect() {
        bank.close();
    }

    @AfterEach
    void everyCallWasAnsweredOnce() {
        assertThat(answerCounts).allMatch(count -> count.get() == 1);
    }

    @Test
    void aChargeIsMadeOnceForItsKeyAndFoundAtOnce() throws Exception {
        BankCall.Charge charge = charge(PRICE, goodPayer());
        assertThat(lookUp(charge)).isEqualTo(NOTHING);
        Entry entry = (Entry) send(charge, 0);
        assertThat(entry).isEqualTo(new Entry(entry.id(), 1999, "USD", Standing.SUCCEEDED, null));
        assertThat(send(charge, 0)).isEqualTo(entry);
        assertThat(lookUp(charge)).isEqualTo(new Found(List.of(entry)));
        assertThat(lookUp(charge(PRICE, charge.payer()))).isEqualTo(NOTHING);
    }

    @Test
    void aDeclineHasItsReasonAndStays() throws Exception {
        BankCall.Charge charge = charge(PRICE, declinedPayer());
        Entry entry = (Entry) send(charge, 0);
        assertThat(entry.standing()).isEqualTo(Standing.DECLINED);
        assertThat(entry.reason()).isEqualTo("generic_decline");
        assertThat(send(charge, 0)).isEqualTo(entry);
        assertThat(standings(charge)).containsExactly(Standing.DECLINED);
    }

    @Test
    void aRefundIsMadeOnceForItsKeyAndFound() throws Exception {
        BankCall.Refund refund = refundOf(charge(PRICE, goodPayer()));
        assertThat(lookUp(refund)).isEqualTo(NOTHING);
        Entry entry = (Entry) send(refund, 0);
        assertThat(entry.standing()).isEqualTo(Standing.SUCCEEDED);
        assertThat(entry.amount()).isEqualTo(1999);
        assertThat(send(refund, 0)).isEqualTo(entry);
        assertThat(lookUp(refund)).isEqualTo(new Found(List.of(entry)));
    }

    @Test
    void aKeyWithAnotherBodyIsAConflict() throws Exception {
        BankCall.Charge charge = charge(PRICE, goodPayer());
        assertThat(send(charge, 0)).isInstanceOf(Entry.class);
        var dearer = new BankCall.Charge(charge.orderId(), charge.reference(), Money.of(2000, "USD"), charge.payer());
        assertThat(send(dearer, 0)).isEqualTo(new BankAnswer.KeyConflict());
    }

    @Test
    void aRequestThatTheBankWillNotTakeIsRefused() throws Exception {
        BankCall.Charge charge = charge(Money.of(1, "USD"), goodPayer());
        assertThat(send(charge, 0)).isEqualTo(new BankAnswer.Refused("amount_too_small"));
        assertThat(lookUp(charge)).isEqualTo(NOTHING);
    }

    @Test
    void aCallWhoseTimeHasPassedNeverLeaves() throws Exception {
        BankCall.Charge charge = charge(PRICE, goodPayer());
        BankCall late = new BankCall.Send(charge, NAMES.key(charge.orderId(), 0, 0), System.currentTimeMillis());
        assertThat(ask(bank, late)).isEqualTo(new BankAnswer.Lapsed());
        assertThat(lookUp(charge)).isEqualTo(NOTHING);
        assertThat(send(charge, 0)).isInstanceOf(Entry.class);
    }

    @Test
    void anOrderIdStaysText() throws Exception {
        String orderId = "\"đơn\"&amount=1 \\ [x]%" + UUID.randomUUID();
        var charge = new BankCall.Charge(orderId, NAMES.reference(orderId, 0), PRICE, goodPayer());
        Entry entry = (Entry) send(charge, 0);
        assertThat(entry.amount()).isEqualTo(1999);
        assertThat(lookUp(charge)).isEqualTo(new Found(List.of(entry)));
    }

    @Test
    void aChargeIsFetchedByItsIdIfTheAdapterCan() throws Exception {
        BankCall.Charge charge = charge(PRICE, goodPayer());
        String id = ((Entry) send(charge, 0)).id();
        ChargeReport known = bank.fetchCharge(id).join();
        ChargeReport mistyped = bank.fetchCharge(id + "999").join();

        if (fetchesCharges()) {
            assertThat(known)
                    .isEqualTo(new ChargeReport.Known(id, charge.reference(), 1999, "USD", Standing.SUCCEEDED));
            assertThat(List.of(
                            mistyped,
                            bank.fetchCharge(id + "/../" + id + "?x= #").join()))
                    .containsOnly(new ChargeReport.NoSuchCharge());
        } else {
            assertThat(List.of(known, mistyped)).hasOnlyElementsOfType(ChargeReport.CannotTell.class);
        }
    }

    @Test
    void theBankIsTheSameEachTimeItIsIdentified() throws Exception {
        BankIdentity identity = identify(provider());
        assertThat(identity.provider()).isNotBlank();
        assertThat(identify(provider())).isEqualTo(identity);
    }

    /** Whether the adapter overrides {@link Bank#fetchCharge}. */
    protected boolean fetchesCharges() {
        return false;
    }

    protected static BankIdentity identify(BankFactory provider) throws IOException {
        return provider.identifyBank(settings(provider, Duration.seconds(30)));
    }

    private static BankSettings settings(BankFactory provider, Duration timeout) {
        return new BankSettings(NAMES.namespace(), timeout, Duration.hours(24), 16, 0, provider);
    }

    public static Bank build(BankFactory provider, Duration timeout) {
        return provider.build(settings(provider, timeout));
    }

    protected static BankCall.Charge charge(Money amount, Payer payer) {
        String orderId = UUID.randomUUID().toString();
        return new BankCall.Charge(orderId, NAMES.reference(orderId, 0), amount, payer);
    }

    /** Makes the charge first. */
    protected BankCall.Refund refundOf(BankCall.Charge charge) {
        String id = charge.orderId();
        return new BankCall.Refund(id, 1, NAMES.reference(id, 1), charge.amount(), ((Entry) send(charge, 0)).id());
    }

    protected static BankCall sending(BankCall.Subject subject, int attempt) {
        return new BankCall.Send(subject, NAMES.key(subject.orderId(), subject.leg(), attempt), Long.MAX_VALUE);
    }

    protected BankAnswer send(BankCall.Subject subject, int attempt) {
        return ask(bank, sending(subject, attempt));
    }

    protected BankAnswer lookUp(BankCall.Subject subject) {
        return ask(bank, new BankCall.LookUp(subject, 0));
    }

    protected List<Standing> standings(BankCall.Subject subject) {
        return ((Found) lookUp(subject)).entries().stream().map(Entry::standing).toList();
    }

    protected BankAnswer ask(Bank asked, BankCall call) {
        return start(asked, call).join();
    }

    protected CompletableFuture<BankAnswer> start(Bank asked, BankCall call) {
        AtomicInteger count = new AtomicInteger();
        answerCounts.add(count);
        CompletableFuture<BankAnswer> answer = new CompletableFuture<>();
        asked.call(call, given -> {
            count.incrementAndGet();
            answer.complete(given);
        });
        return answer.orTimeout(60, TimeUnit.SECONDS);
    }
}
