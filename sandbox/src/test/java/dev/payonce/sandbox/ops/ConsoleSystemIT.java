package dev.payonce.sandbox.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.sandbox.bank.Behaviour;
import dev.payonce.sandbox.bank.Knob;
import dev.payonce.sandbox.service.ServiceProcess;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console in a real browser. It leaves screenshots in {@code target/screenshots}. */
@Tag("systems")
class ConsoleSystemIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>/Đơn \"7\"";

    @TempDir
    Path folder;

    @Test
    void anOperatorFindsAnOrderActsOnAStuckOneAndReplaysADeadLetter() throws Exception {
        try (var rig = new OpsRig(folder, Map.of("API_TOKEN", OpsRig.TOKEN));
                var browser = new Browser()) {
            ServiceProcess service = rig.launch();
            service.process().awaitUntil("healthy", service::isHealthy);
            signIn(browser, service);
            rig.event(MARKUP, "1", JsonObject.of());
            browser.awaitText("#skipped", MARKUP);
            browser.awaitText("#notices", "none is an order event", MARKUP);

            rig.bank.behave(Behaviour.NORMAL.with(Knob.PENDING, 1).with(Knob.PENDING_MS, 600_000));
            rig.orderWithPayload("INV-2041", JsonObject.of("total", "1249.90", "currency", "USD"));
            rig.order(MARKUP, 1_250_000);
            rig.orderWithPayload("misread", JsonObject.of("amount", 990_000));
            browser.awaitText("#stuck", MARKUP, "1,250,000 VND", "1,249.90 USD");
            browser.awaitText("#dead-letters", "bad_amount", "AMOUNT_FIELD");
            confirmTheOrderWithMarkup(browser);

            rig.bank.behave(Behaviour.NORMAL.with(Knob.DECLINES, 0.03));
            browser.submit("#order-id", "INV-2041");
            browser.awaitText("#payment", "1,249.90 USD");
            keepBusy(rig);
            OpsRig.eventually()
                    .until(() -> browser.evaluate("document.querySelectorAll('.plot path').length")
                            .equals(4L));
            browser.screenshot("busy");

            service.process().terminate();
            browser.awaitText("#notices", "The service does not answer");
            browser.screenshot("down");

            rig.bank.behave(Behaviour.NORMAL);
            service.set("AMOUNT_FIELD", "/amount").start();
            replayTheCuredDeadLetter(browser);
            assertThat(browser.evaluate(
                            "performance.getEntriesByType('resource').every(r => r.name.startsWith(origin))"))
                    .isEqualTo(true);
        }
    }

    private static void signIn(Browser browser, ServiceProcess service) throws IOException {
        browser.open(service.api("/"));
        browser.submit("#token", "wrong");
        browser.awaitText("#sign-in", "does not accept");
        browser.screenshot("locked");
        browser.submit("#token", OpsRig.TOKEN);
        browser.awaitText("main", "No payment is stuck", "No record has been refused");
        browser.screenshot("empty");
    }

    private static void confirmTheOrderWithMarkup(Browser browser) throws IOException {
        browser.submit("#order-id", MARKUP);
        browser.awaitText("#payment", MARKUP, "Pending at the bank");
        browser.click("#payment .actions button:nth-child(2)");
        browser.awaitText("#confirm", "Record success: " + MARKUP);
        browser.screenshot("order");
        browser.submit("#confirm input", "ch_<b>7</b>");
        browser.awaitText("#payment", "Operator: confirm succeeded", "does not bear the operator out: ch_<b>7</b>");
        assertThat(browser.evaluate("document.querySelectorAll('main img, dialog img, .timeline b').length"))
                .isEqualTo(0L);
        browser.click("#payment h2 a");
    }

    /** {@code -DbusySeconds=60} fills the plots, for the picture in the manual. */
    private static void keepBusy(OpsRig rig) throws InterruptedException {
        for (int tenth = 0; tenth < 10 * Integer.getInteger("busySeconds", 1); tenth++) {
            rig.feed.place(40 + (int) (15 * Math.sin(tenth / 70.0)));
            rig.feed.publish(rig.feed.sent().get(rig.feed.sent().size() - 1));
            rig.feed.cancel(Integer.toString(tenth + 1));
            Thread.sleep(100);
        }
    }

    private static void replayTheCuredDeadLetter(Browser browser) {
        browser.submit("#order-id", "misread");
        browser.awaitText("#payment", "no such order");
        browser.click("#dead-letters button");
        browser.click("#confirm button.primary");
        browser.awaitText("#payment", "990,000 VND", "completed");
    }
}
