package dev.payonce.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.payonce.payment.BankTerms;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.LedgerInput.Origin;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import dev.payonce.payment.Payment;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.ReplyRequest;
import dev.payonce.payment.State;
import dev.payonce.payment.StatedAmount;
import dev.payonce.payment.Step;
import dev.payonce.payment.Transfer;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Version 1 of each format. Add cases; never change one, for these bytes are in users' topics. */
class GoldenBytesTest {
    private static final long AT = 1_800_000_000_000L;
    private static final State.Order ORDER = new State.Order(Money.of(500, "EUR"), new Payer("c", "m"));
    private static final OrderEvent.Created CREATED = new OrderEvent.Created("e", "đ", ORDER.amount(), Payer.NONE);
    private static final Transfer TRANSFER = new Transfer(
            1,
            2,
            3,
            new Transfer.Window(Transfer.Window.Kind.RENEWED, 4),
            new Transfer.Evidence(Transfer.Finding.REFUSED, 5, "no"),
            new Transfer.Retry(6, true, 7));
    private static final String ORDER_HEX = "e807" + "06455552" + "0263" + "026d";
    private static final String CREATED_HEX = "0265" + "e807" + "06455552" + "0101";
    private static final String TRANSFER_HEX = "020406" + "0408" + "060a046e6f" + "0c020e";
    private static final String AT_HEX = "80c0e285e368";

    @Test
    void states() {
        assertState(new State.External(CREATED, null), "00" + "02" + CREATED_HEX + "01");
        assertState(new State.External(null, "x"), "00" + "00" + "0278");
        assertState(new State.Charging(ORDER, "e", TRANSFER, null), "02" + ORDER_HEX + "0265" + TRANSFER_HEX + "00");
        assertState(
                new State.Charging(ORDER, "e", TRANSFER, new State.Cancellation("x", 8)),
                "02" + ORDER_HEX + "0265" + TRANSFER_HEX + "02027810");
        assertState(new State.Completed(ORDER, "b"), "04" + ORDER_HEX + "0262");
        assertState(new State.Completed(ORDER, null), "04" + ORDER_HEX + "01");
        assertState(new State.Failed(ORDER, "b", "no"), "06" + ORDER_HEX + "0262" + "046e6f");
        assertState(new State.Cancelled(ORDER), "08" + "02" + ORDER_HEX);
        assertState(new State.Cancelled(null), "08" + "00");
        assertState(new State.Refunding(ORDER, "b", "x", TRANSFER), "0a" + ORDER_HEX + "0262" + "0278" + TRANSFER_HEX);
        assertState(new State.Refunded(ORDER, "b", "r"), "0c" + ORDER_HEX + "0262" + "0272");
        assertState(new State.RefundFailed(ORDER, "b", "x", 2, "no"), "0e" + ORDER_HEX + "0262027804" + "046e6f");
    }

    @Test
    void aHistoryCountsTimeFromStepToStep() {
        List<Step> history = List.of(new Step(AT, Step.Kind.ORDERED, null), new Step(AT - 2, Step.Kind.FAILED, "no"));

        assertPayment(
                new Payment("đ", new State.Cancelled(null), history), "020800" + "04" + AT_HEX + "0001" + "0308046e6f");
    }

    @Test
    void envelopes() {
        LedgerInput created = new LedgerInput.Delivery(CREATED, Origin.SNAPSHOT, AT);
        LedgerInput cancelled = new LedgerInput.Delivery(new OrderEvent.Cancelled("x", "đ"), Origin.LIVE, 1);

        assertEnvelope(
                new Envelope(created, new Envelope.Source(1, 2, 3, null)),
                "00" + CREATED_HEX + "02" + AT_HEX + "0202040601");
        assertEnvelope(
                new Envelope(cancelled, new Envelope.Source(1, 2, 3, Refusal.Reason.TOO_LARGE)),
                "0202780002" + "0202040602");
        assertEnvelope(Envelope.of(new LedgerInput.Permit("đ", 1, 2, 3)), "04020406" + "00");
        assertEnvelope(Envelope.of(new LedgerInput.Wake("đ")), "06" + "00");
        assertEnvelope(
                Envelope.of(new LedgerInput.OperatorRequest("đ", LedgerInput.Action.CONFIRM_DECLINED, 1, "no", 3)),
                "080802046e6f06" + "00");
    }

    @Test
    void aCancellationWithAnAmountAndAnotherSpellingFromOneOfSeveralTopics() {
        StatedAmount amount = new StatedAmount(new BigDecimal("2.5"), false, Currency.getInstance("EUR"));
        LedgerInput cancelled =
                new LedgerInput.Delivery(new OrderEvent.Cancelled("x", "đ", amount, "d"), Origin.LIVE, 1);
        assertEnvelope(
                new Envelope(cancelled, new Envelope.Source("t", 1, 2, 3, null)),
                "0e0278" + "06322e35" + "00" + "06455552" + "0264" + "0002" + "02" + "020406" + "d00f0274" + "01");
    }

    @Test
    void whatComesBeforeItsOrder() {
        LedgerInput.Delivery waits =
                new LedgerInput.Delivery(new OrderEvent.Cancelled("x", "đ"), Origin.LIVE, 1, 9L, false);
        LedgerInput.Delivery passedOn =
                new LedgerInput.Delivery(new OrderEvent.Cancelled("x", "đ", null, "d"), Origin.LIVE, 1, 9L, true);
        String waitsHex = "1012" + "0202780002";
        String passedOnHex = "1012" + "12" + "0e0278" + "01" + "0264" + "0002";
        State.Held held = new State.Held(waits, new Envelope.Source(1, 2, 3, null), 4);

        assertEnvelope(Envelope.of(waits), waitsHex + "00");
        assertEnvelope(Envelope.of(passedOn), passedOnHex + "00");
        assertEnvelope(Envelope.of(new LedgerInput.Overdue("đ", 9)), "1412" + "00");
        assertEnvelope(Envelope.of(new LedgerInput.Claim("đ", "d")), "160264" + "00");
        assertState(
                new State.Waiting(List.of(held), null, true), "10" + "02" + waitsHex + "0202040601" + "08" + "0002");
        assertState(new State.Waiting(List.of(), passedOn, false), "10" + "00" + "02" + passedOnHex + "00");
        assertState(
                new State.Cancelled(null, new StatedAmount(BigDecimal.TEN, true, null)),
                "12" + "00" + "043130" + "0201");
    }

    @Test
    void thePreviousSystemsCharges() {
        State.Order imported = new State.Order(ORDER.amount(), Payer.NONE, true);
        String importedHex = "01" + "e807" + "06455552" + "0101";

        assertEnvelope(Envelope.of(new LedgerInput.Import("đ", ORDER.amount(), "b")), "18e80706455552" + "0262" + "00");
        assertState(new State.Completed(imported, "b"), "04" + importedHex + "0262");
        assertState(new State.Completed(imported, "b", true), "16" + importedHex + "0262");
        assertState(new State.External(null, "x", null, true), "14" + "00" + "0278" + "0102");
    }

    @Test
    void windowsWithTheirTermsAndWhatTheBankIsStillToBeAsked() {
        BankTerms terms = new BankTerms(1, 4);
        LedgerInput.Delivery cancelled =
                new LedgerInput.Delivery(new OrderEvent.Cancelled("x", "đ"), Origin.LIVE, 1).under(terms);
        Transfer.Window window = new Transfer.Window(Transfer.Window.Kind.RENEWED, 4, terms);
        Transfer transfer =
                new Transfer(1, 2, 3, window, TRANSFER.evidence(), TRANSFER.retry(), new Transfer.Survey(5, 2), "b");
        String transferHex = "020406" + "200208" + "220a04" + "240262" + "0408" + "060a046e6f" + "0c020e";

        assertEnvelope(Envelope.of(cancelled), "0202780002" + "00" + "0208");
        assertEnvelope(Envelope.of(new LedgerInput.Permit("đ", 1, 2, 3, terms)), "1a0208" + "04020406" + "00");
        assertState(
                new State.Waiting(List.of(), cancelled, false), "10" + "00" + "02" + "1a0208" + "0202780002" + "00");
        assertState(
                new State.Charging(ORDER, "e", transfer, new State.Cancellation("x", 8, terms)),
                "02" + ORDER_HEX + "0265" + transferHex + "02" + "010208" + "027810");
    }

    @Test
    void smallRecords() {
        Due due = new Due(0x0102030405L, "đ", AT);

        assertGolden(due, Due::key, key -> Due.read(key, due.value()), "0000000102030405" + "c491");
        assertGolden(due, Due::value, value -> Due.read(due.key(), value), "02" + AT_HEX);
        assertGolden(
                new ProcessedEvent(Long.MIN_VALUE, AT),
                ProcessedEvent::toBytes,
                ProcessedEvent::read,
                "02" + "ffffffffffffffffff01" + AT_HEX);
        assertGolden(
                new PinnedSettings("shop", 12),
                PinnedSettings::toBytes,
                PinnedSettings::read,
                "02" + "0873686f70" + "18");
        assertGolden(
                new Binding(
                        3,
                        new Binding.Ledger(Map.of("a", "b"), 4, "c", new Binding.Doubt(AT, "d")),
                        new Binding.Terms(Map.of("e", "f"), List.of("g"), true),
                        new Binding.Surroundings(List.of("h"), Map.of("i", "j"), List.of("k"))),
                Binding::toBytes,
                Binding::read,
                "04" + "06" + "0202610262" + "08" + "0263" + "02" + AT_HEX + "0264" + "0202650266" + "020267" + "02"
                        + "020268" + "020269026a" + "02026b");
    }

    @Test
    void storedEnumsKeepTheirOrder() {
        assertOrder(LedgerInput.Origin.values(), "LIVE SNAPSHOT BEFORE_CHARGE_FROM");
        assertOrder(LedgerInput.Action.values(), "RELEASE ASK_AGAIN RETRY_REFUND CONFIRM_SUCCEEDED CONFIRM_DECLINED");
        assertOrder(ReplyRequest.Kind.values(), "CHARGE CANCEL");
        assertOrder(Transfer.Window.Kind.values(), "FIRST REQUESTED RENEWED");
        assertOrder(
                Transfer.Finding.values(),
                "NOTHING MAYBE_EXECUTED KEY_SPENT REFUSED ACCEPTED WRITTEN_OFF FOREIGN WITHDRAWN");
        assertOrder(Step.Kind.values(), """
                ORDERED EXTERNAL CANCEL_REQUESTED COMPLETED FAILED CANCELLED REFUNDED REFUND_FAILED OPERATOR NOT_EXECUTED
                NO_ANSWER PENDING ERROR_REPLAYED NEW_KEY REQUEST_REFUSED FOREIGN_ENTRY KEY_RENEWED WAITING OTHER_SPELLING
                IMPORTED IMPORT_REFUSED BANK_AGREES BANK_DISAGREES ACTION_REFUSED OTHER_TRY""");
        assertOrder(Refusal.Reason.values(), """
                UNREADABLE TOO_LARGE NO_EVENT_ID NO_EVENT_TYPE NO_ORDER_ID BAD_AMOUNT BAD_CURRENCY EVENT_ID_REUSED
                ORDER_CONFLICT SNAPSHOT_ROW EXTERNAL_ORDER UNANSWERABLE UNKNOWN_EVENT_TYPE NO_PAYER""");
    }

    @Test
    void aLaterVersionIsRefusedByName() {
        assertThatIllegalStateException()
                .isThrownBy(() -> PaymentFormat.read("đ", HexFormat.of().parseHex("04080000")))
                .withMessageContaining("version 2 of the payment format");
    }

    private static void assertState(State state, String hex) {
        assertPayment(new Payment("đ", state, List.of()), "02" + hex + "00");
    }

    private static void assertPayment(Payment payment, String hex) {
        assertGolden(payment, PaymentFormat::write, bytes -> PaymentFormat.read("đ", bytes), hex);
    }

    private static void assertEnvelope(Envelope envelope, String hex) {
        assertGolden(envelope, EnvelopeFormat::write, EnvelopeFormat::read, "02" + "04c491" + hex);
    }

    private static <T> void assertGolden(T value, Function<T, byte[]> write, Function<byte[], T> read, String hex) {
        assertThat(HexFormat.of().formatHex(write.apply(value))).isEqualTo(hex);
        assertThat(read.apply(HexFormat.of().parseHex(hex))).isEqualTo(value);
    }

    private static void assertOrder(Enum<?>[] values, String names) {
        assertThat(values).extracting(Enum::name).containsExactly(names.split("\\s"));
    }
}
