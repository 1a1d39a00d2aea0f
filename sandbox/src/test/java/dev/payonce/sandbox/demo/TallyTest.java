package dev.payonce.sandbox.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Booked;
import dev.payonce.promises.Evidence;
import dev.payonce.promises.Heard;
import dev.payonce.promises.Sent;
import dev.payonce.sandbox.service.DeadThread;
import dev.payonce.sandbox.shop.Order;
import dev.payonce.sandbox.shop.OrderStatus;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class TallyTest {

    private static final List<Heard> COMPLETED =
            List.of(new Heard(Heard.Type.COMPLETED, "outcome", "event", "1", 500L, "VND", "a", null));

    @Test
    void oneChargeForOneConfirmedOrderBalances() {
        assertThat(shown(OrderStatus.CONFIRMED, 1, COMPLETED, charge("a"))).contains("The books balance.");
    }

    @Test
    void aSecondChargeShows() {
        assertThat(shown(OrderStatus.CONFIRMED, 1, COMPLETED, charge("a"), charge("b")))
                .containsPattern("Double charges +1")
                .contains("do not balance");
    }

    @Test
    void anOrderWithNoOutcomeIsLost() {
        assertThat(shown(OrderStatus.PENDING, 1, List.of()))
                .containsPattern("Lost +1")
                .contains("do not balance");
    }

    @Test
    void moneyHeldForAnOrderThatTheShopGaveUpDoesNotBalance() {
        assertThat(shown(OrderStatus.DECLINED, 0, COMPLETED, charge("a"))).contains("do not balance");
    }

    @Test
    void missingStockDoesNotBalance() {
        assertThat(shown(OrderStatus.CONFIRMED, 2, COMPLETED, charge("a"))).contains("do not balance");
    }

    @Test
    void aDeadThreadFailsTheDayThoughTheBooksBalance() {
        var deaths = List.of(new DeadThread("org.apache.kafka.common.errors.TimeoutException"));
        Tally tally = tally(OrderStatus.CONFIRMED, 1, COMPLETED, deaths, charge("a"));

        assertThat(tally.passes()).isFalse();
        assertThat(shown(tally)).contains("The books balance.", "A stream thread died");
    }

    private static Booked charge(String id) {
        return new Booked(id, Booked.Kind.CHARGE, "1", null, 500, "VND", Booked.Status.SUCCEEDED);
    }

    private static String shown(OrderStatus status, long itemsGone, List<Heard> heard, Booked... books) {
        return shown(tally(status, itemsGone, heard, List.of(), books));
    }

    private static Tally tally(
            OrderStatus status, long itemsGone, List<Heard> heard, List<DeadThread> deaths, Booked... books) {
        var evidence =
                new Evidence(List.of(new Sent.Created("event", "1", 500, "VND")), List.of(books), heard, List.of());
        return new Tally(List.of(new Order(1, 500, true, status)), itemsGone, 2, evidence, deaths);
    }

    private static String shown(Tally tally) {
        var text = new ByteArrayOutputStream();
        tally.show(new Screen(new PrintStream(text, true, UTF_8)));
        return text.toString(UTF_8);
    }
}
