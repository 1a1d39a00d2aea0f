package dev.payonce.bank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.payonce.bank.StandIn.Fault;
import dev.payonce.bank.StandIn.Response;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankAnswer.Entry;
import dev.payonce.payment.BankAnswer.Standing;
import dev.payonce.payment.BankAnswer.Unknown;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.Payer;
import io.dropwizard.util.Duration;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every adapter must make of a bank that is not well, which only a stand-in can play. */
public abstract class FaultContract<S extends StandIn> extends BankContract {
    protected final S standIn;

    protected FaultContract(S standIn) {
        this.standIn = standIn;
    }

    protected abstract BankFactory providerAt(URI url);

    @Override
    protected BankFactory provider() {
        return providerAt(standIn.url());
    }

    @Override
    protected Payer goodPayer() {
        return new Payer("cus_1", "pm_good");
    }

    @Override
    protected Payer declinedPayer() {
        return new Payer("cus_1", "pm_declined");
    }

    @BeforeEach
    void recover() {
        standIn.suffer(call -> null);
    }

    @AfterAll
    void stopStandIn() {
        standIn.close();
    }

    @ParameterizedTest
    @CsvSource({"true, SUCCEEDED", "false, DECLINED"})
    void aPendingChargeIsNoOutcomeUntilALookUpShowsOne(boolean succeeds, Standing end) {
        BankCall.Charge charge = charge(PRICE, new Payer("cus_1", "pm_slow"));
        assertThat(((Entry) send(charge, 0)).standing()).isEqualTo(Standing.PENDING);
        assertThat(standings(charge)).containsExactly(Standing.PENDING);
        standIn.settle(succeeds);
        assertThat(standings(charge)).containsExactly(end);
    }

    @ParameterizedTest
    @CsvSource({
        "409, KeyInUse, Unknown",
        "429, Throttled, Throttled",
        "400, NotExecuted, NotExecuted",
        "401, NotExecuted, NotExecuted",
        "403, NotExecuted, NotExecuted",
        "404, NotExecuted, NotExecuted",
        "402, Unknown, Unknown",
        "302, Unknown, Unknown",
        "500, Unknown, Unknown",
        "502, Unknown, Unknown",
        "503, Unknown, Unknown",
        "200, Unknown, Unknown"
    })
    void aStatusWithoutTheBanksBodyIsNeverAnOutcome(int status, String toSend, String toLookUp) {
        for (String body : List.of("", "<html>A proxy</html>", "{}")) {
            BankCall.Charge charge = charge(PRICE, goodPayer());
            standIn.sufferOnce(standIn::movesMoney, new Response(status, body));
            assertThat(send(charge, 0).getClass().getSimpleName()).isEqualTo(toSend);
            standIn.suffer(call -> new Response(status, body));
            assertThat(lookUp(charge).getClass().getSimpleName()).isEqualTo(toLookUp);
        }
    }

    @ParameterizedTest
    @CsvSource({"7, 7000", "0, 0", "-1, 1000", "soon, 1000"})
    void aPauseIsAsLongAsTheBankAsks(String header, long millis) {
        standIn.suffer(call -> new Response(429, "", Map.of("Retry-After", header)));
        assertThat(send(charge(PRICE, goodPayer()), 0)).isEqualTo(new BankAnswer.Throttled(millis));
    }

    @ParameterizedTest
    @EnumSource(names = {"DROP_BEFORE", "DROP_AFTER", "CUT_OFF"})
    void aBrokenConnectionIsUnknownAndIsNotRetried(Fault fault) {
        for (BankCall.Subject subject : chargeAndRefund()) {
            standIn.sufferOnce(standIn::movesMoney, fault);
            assertThat(send(subject, 0)).isInstanceOf(Unknown.class);
            assertThat(standIn.succeeded(subject.reference())).isEqualTo(fault == Fault.DROP_BEFORE ? 0 : 1);
            assertThat(((Entry) send(subject, 0)).standing()).isEqualTo(Standing.SUCCEEDED);
            assertThat(standIn.succeeded(subject.reference())).isOne();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SILENCE", "UNFINISHED"})
    void aCallThatOutlastsTheTimeOutIsNoOutcomeAndLeavesTheWire(Fault fault) {
        standIn.suffer(call -> fault);
        try (Bank impatient = build(provider(), Duration.milliseconds(400))) {
            // On a busy machine the time may be over before there is a connection.
            BankCall.Charge charge = charge(PRICE, goodPayer());
            BankAnswer answer = ask(impatient, sending(charge, 0));
            if (!answer.equals(new Unknown("time-out"))) {
                assertThat(answer).isInstanceOf(BankAnswer.NotExecuted.class);
                assertThat(standIn.succeeded(charge.reference())).isZero();
            }
            await().atMost(30, TimeUnit.SECONDS).until(() -> !standIn.keepsAnyoneWaiting());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStoredErrorIsUnknownThenReplayedAndALookUpTellsWhatItDid(boolean executed) {
        for (BankCall.Subject subject : chargeAndRefund()) {
            standIn.sufferOnce(standIn::movesMoney, executed ? Fault.STORED_ERROR_AFTER : Fault.STORED_ERROR_BEFORE);
            assertThat(send(subject, 0)).isEqualTo(new Unknown("HTTP 500"));
            assertThat(send(subject, 0)).isEqualTo(new BankAnswer.ErrorReplayed());
            assertThat(standings(subject)).isEqualTo(executed ? List.of(Standing.SUCCEEDED) : List.of());
            if (!executed) {
                assertThat(((Entry) send(subject, 1)).standing()).isEqualTo(Standing.SUCCEEDED);
            }
            assertThat(standIn.succeeded(subject.reference())).isOne();
        }
    }

    @Test
    void aBankThatIsNotThereHasExecutedNothing() throws Exception {
        // The port is ours while the socket is bound, and nothing listens on it.
        try (Socket held = new Socket()) {
            held.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            try (Bank absent =
                    build(providerAt(URI.create("http://127.0.0.1:" + held.getLocalPort())), Duration.seconds(2))) {
                assertThat(ask(absent, sending(charge(PRICE, goodPayer()), 0)))
                        .isInstanceOf(BankAnswer.NotExecuted.class);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 400, 401, 404, 429, 500})
    void aStatusWithoutTheBanksBodyNeverDeniesACharge(int status) {
        String id = ((Entry) send(charge(PRICE, goodPayer()), 0)).id();
        for (String body : List.of("", "<html>A proxy</html>", "{}")) {
            standIn.suffer(call -> new Response(status, body));
            assertThat(bank.fetchCharge(id).join())
                    .isInstanceOfAny(ChargeReport.CannotTell.class, ChargeReport.Unanswered.class);
        }
    }

    @Test
    void callsMadeTogetherEachGetTheirOwnAnswer() {
        List<BankCall.Charge> charges =
                Stream.generate(() -> charge(PRICE, goodPayer())).limit(40).toList();
        List<CompletableFuture<BankAnswer>> answers =
                charges.stream().map(charge -> start(bank, sending(charge, 0))).toList();
        assertThat(answers.stream().map(answer -> ((Entry) answer.join()).id())).doesNotHaveDuplicates();
        assertThat(charges).allMatch(charge -> standIn.succeeded(charge.reference()) == 1);
    }

    private List<BankCall.Subject> chargeAndRefund() {
        return List.of(charge(PRICE, goodPayer()), refundOf(charge(PRICE, goodPayer())));
    }
}
