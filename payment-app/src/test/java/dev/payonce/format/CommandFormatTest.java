package dev.payonce.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payment;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.ReplyRequest;
import dev.payonce.payment.State;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Golden bytes: every later release must read these. */
class CommandFormatTest {
    private static final ReplyRequest REQUEST = new ReplyRequest("r", ReplyRequest.Kind.CANCEL, "t", Map.of("k", "v"));
    private static final String REQUEST_HEX = "0272" + "02" + "0274" + "02" + "026b" + "0276";
    private static final LedgerInput.Delivery DELIVERY =
            new LedgerInput.Delivery(new OrderEvent.Cancelled("e", "o"), LedgerInput.Origin.LIVE, 1);

    @Test
    void commandsKeepTheirBytes() {
        assertGolden(new LedgerInput.Command(DELIVERY, REQUEST), "02026f0a" + "0202650002" + "02" + REQUEST_HEX + "00");
        assertGolden(new LedgerInput.Command(DELIVERY, null), "02026f0a" + "0202650002" + "00" + "00");
        assertGolden(
                new LedgerInput.UnreadableCommand(REQUEST, Refusal.Reason.TOO_LARGE),
                "0202720c" + REQUEST_HEX + "0200");
    }

    @Test
    void waitingRequestsFollowTheHistory() {
        Payment payment = new Payment("o", new State.Cancelled(null), List.of(), List.of(REQUEST, REQUEST));
        byte[] golden = HexFormat.of().parseHex("02080000" + REQUEST_HEX + REQUEST_HEX);
        assertThat(PaymentFormat.write(payment)).isEqualTo(golden);
        assertThat(PaymentFormat.read("o", golden)).isEqualTo(payment);
    }

    private static void assertGolden(LedgerInput input, String hex) {
        assertThat(HexFormat.of().formatHex(EnvelopeFormat.write(Envelope.of(input))))
                .isEqualTo(hex);
        assertThat(EnvelopeFormat.read(HexFormat.of().parseHex(hex)).input()).isEqualTo(input);
    }
}
