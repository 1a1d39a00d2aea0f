package dev.payonce.promises;

import static dev.payonce.promises.Booked.Status.DECLINED;
import static dev.payonce.promises.Booked.Status.PENDING;
import static dev.payonce.promises.Booked.Status.REFUSED;
import static dev.payonce.promises.Booked.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PromisesTest {

    private static final Sent CREATED = new Sent.Created("create", "42", 500, "VND");
    private static final Sent CREATED_FREE = new Sent.Created("create", "42", 0, "VND");
    private static final Sent CANCEL = new Sent.Cancelled("cancel", "42");
    private static final Sent RETRY = new Sent.RefundRetried("retry", "42");
    private static final Booked NOT_RETURNED = refund(500, DECLINED);
    private static final Booked CHARGED = charge("ch_1", 500, SUCCEEDED);
    private static final Booked RETURNED = refund(500, SUCCEEDED);
    private static final Heard COMPLETED = heard(Heard.Type.COMPLETED, "create", 500, "ch_1");
    private static final Heard FAILED = heard(Heard.Type.FAILED, "create", 500, null);
    private static final Heard CANCELLED = heard(Heard.Type.CANCELLED, "cancel", 500, null);
    private static final Heard REFUNDED = heard(Heard.Type.REFUNDED, "cancel", 500, "ch_1");
    private static final Heard REFUND_FAILED = heard(Heard.Type.REFUND_FAILED, "cancel", 500, "ch_1");
    private static final Heard FORESTALLED =
            new Heard(Heard.Type.CANCELLED, "e", "cancel", "42", null, null, null, "unknown_order");

    private static final Sent AGAIN = new Sent.Created("again", "42", 500, "VND");
    private static final Sent CHANGED = new Sent.Created("changed", "42", 900, "VND");
    private static final Sent OLD = new Sent.Created("create", "42", 500, "VND", Sent.Origin.BEFORE_CHARGE_FROM);
    private static final Sent SNAPSHOT = new Sent.Created("create", "42", 500, "VND", Sent.Origin.SNAPSHOT);
    private static final Sent RELEASE = new Sent.Released("release", "42");
    private static final Sent CANCEL_PART = new Sent.Cancelled("cancel", "42", 499L, null, Sent.Origin.LIVE);
    private static final Sent CANCEL_PADDED = new Sent.Cancelled("cancel", "42 ", null, "42", Sent.Origin.LIVE);
    private static final Heard FORESTALLED_PADDED =
            new Heard(Heard.Type.CANCELLED, "e", "cancel", "42 ", null, null, null, "unknown_order");
    private static final Booked CHARGED_BEFORE =
            new Booked("old", Booked.Kind.CHARGE, "42", null, 500, "VND", SUCCEEDED, false);
    private static final Sent IMPORT = new Sent.Imported("import", "42");
    private static final Booked OLD_RETURNED =
            new Booked("re_1", Booked.Kind.REFUND, "42", "old", 500, "VND", SUCCEEDED);
    private static final Sent LOSS = new Sent.LedgerLost("loss", "42");
    private static final Sent WRITE_OFF = new Sent.WrittenOff("write-off", "42", Booked.Kind.CHARGE);

    static Stream<Arguments> soundLives() {
        return Stream.of(
                argumentSet("told again after a loss", of(CREATED, CHARGED, COMPLETED, LOSS, COMPLETED)),
                argumentSet("written off", of(CREATED, WRITE_OFF, FAILED)),
                argumentSet(
                        "imported and refunded",
                        of(
                                CREATED,
                                CHARGED_BEFORE,
                                IMPORT,
                                CANCEL,
                                OLD_RETURNED,
                                heard(Heard.Type.REFUNDED, "cancel", 500, "old"))),
                argumentSet("paid", of(CREATED, CREATED, CHARGED, COMPLETED)),
                argumentSet("free", of(CREATED_FREE, heard(Heard.Type.COMPLETED, "create", 0, null))),
                argumentSet(
                        "declined, then cancelled",
                        of(CREATED, charge("ch_1", 500, DECLINED), FAILED, CANCEL, CANCELLED)),
                argumentSet("refused", of(CREATED, charge("ch_1", 500, REFUSED), FAILED)),
                argumentSet("cancelled first", of(CANCEL, FORESTALLED, CREATED)),
                argumentSet("refunded", of(CREATED, CHARGED, COMPLETED, CANCEL, RETURNED, REFUNDED)),
                argumentSet(
                        "refund declined",
                        of(CREATED, CHARGED, COMPLETED, CANCEL, refund(500, DECLINED), REFUND_FAILED)),
                argumentSet(
                        "refund retried",
                        of(
                                CREATED,
                                CHARGED,
                                COMPLETED,
                                CANCEL,
                                NOT_RETURNED,
                                REFUND_FAILED,
                                RETRY,
                                RETURNED,
                                REFUNDED)),
                argumentSet(
                        "cancelled before its release",
                        of(
                                CREATED,
                                CANCEL,
                                new Heard(
                                        Heard.Type.CANCELLED,
                                        "e",
                                        "cancel",
                                        "42",
                                        500L,
                                        "VND",
                                        null,
                                        "never_charged"))),
                argumentSet("dead letter", of(CREATED, letter("create", "bad_amount"))),
                argumentSet("repeated under another id", of(CREATED, AGAIN, CHARGED, COMPLETED)),
                argumentSet("changed", of(CREATED, CHANGED, CHARGED, COMPLETED, letter("changed", "order_conflict"))),
                argumentSet("old, and repeated", of(OLD, AGAIN, CHARGED_BEFORE)),
                argumentSet("old, and cancelled", of(OLD, CHARGED_BEFORE, CANCEL, letter("cancel", "external_order"))),
                argumentSet("released", of(SNAPSHOT, letter("create", "snapshot_row"), RELEASE, CHARGED, COMPLETED)),
                argumentSet(
                        "cancelled in part",
                        of(CREATED, CHARGED, COMPLETED, CANCEL_PART, letter("cancel", "order_conflict"))),
                argumentSet(
                        "cancelled in part first",
                        of(CANCEL_PART, FORESTALLED, CREATED, letter("create", "order_conflict"))),
                argumentSet(
                        "cancelled by another spelling",
                        of(CREATED, CHARGED, COMPLETED, CANCEL_PADDED, RETURNED, REFUNDED)),
                argumentSet(
                        "cancelled first by another spelling",
                        of(CANCEL_PADDED, FORESTALLED_PADDED, CREATED, FORESTALLED)));
    }

    @ParameterizedTest
    @MethodSource
    void soundLives(Evidence evidence) {
        assertThat(evidence.brokenOnceSettled()).isEmpty();
    }

    static Stream<Arguments> caughtAtOnce() {
        return Stream.of(
                argumentSet("charged twice", "Once", of(CREATED, CHARGED, charge("ch_2", 500, PENDING))),
                argumentSet("wrong amount", "Once", of(CREATED, charge("ch_1", 50_000, SUCCEEDED))),
                argumentSet("charged by both systems", "Once", of(CREATED, CHARGED_BEFORE, CHARGED)),
                argumentSet("charged without a release", "Once", of(SNAPSHOT, CHARGED)),
                argumentSet(
                        "cancelled while the old system holds the money",
                        "True",
                        of(CHARGED_BEFORE, CANCEL, FORESTALLED)),
                argumentSet(
                        "cancelled under the wrong spelling",
                        "True",
                        of(CREATED, CHARGED, CANCEL_PADDED, FORESTALLED_PADDED)),
                argumentSet("all refunded for a part", "UndoneOnce", of(CREATED, CHARGED, CANCEL_PART, RETURNED)),
                argumentSet("never ordered", "Once", of(CHARGED)),
                argumentSet("told twice", "NeverLost", of(CREATED, CHARGED, COMPLETED, COMPLETED)),
                argumentSet(
                        "cancelled twice",
                        "NeverLost",
                        of(CREATED, CHARGED, COMPLETED, CANCEL, RETURNED, REFUNDED, REFUNDED)),
                argumentSet("time-out taken for a failure", "True", of(CREATED, FAILED)),
                argumentSet("failed but charged", "True", of(CREATED, charge("ch_0", 500, DECLINED), CHARGED, FAILED)),
                argumentSet("completed while pending", "True", of(CREATED, charge("ch_1", 500, PENDING), COMPLETED)),
                argumentSet("another charge's id", "True", of(CREATED, charge("ch_2", 500, SUCCEEDED), COMPLETED)),
                argumentSet(
                        "another amount",
                        "True",
                        of(CREATED, CHARGED, heard(Heard.Type.COMPLETED, "create", 5, "ch_1"))),
                argumentSet(
                        "wrong cause",
                        "True",
                        of(CREATED, CANCEL, CHARGED, heard(Heard.Type.COMPLETED, "cancel", 500, "ch_1"))),
                argumentSet("charged after cancelling", "True", of(CANCEL, FORESTALLED, CREATED, CHARGED)),
                argumentSet("refund invented", "True", of(CREATED, CHARGED, COMPLETED, CANCEL, REFUNDED)),
                argumentSet("refund given up", "True", of(CREATED, CHARGED, COMPLETED, CANCEL, REFUND_FAILED)),
                argumentSet(
                        "refunded after failing, with no retry",
                        "True",
                        of(CREATED, CHARGED, COMPLETED, CANCEL, NOT_RETURNED, REFUND_FAILED, RETURNED)),
                argumentSet("out of order", "True", of(CREATED, CHARGED, CANCEL, RETURNED, REFUNDED, COMPLETED)),
                argumentSet("refunded twice", "UndoneOnce", of(CREATED, CHARGED, CANCEL, RETURNED, RETURNED)),
                argumentSet("refunded unasked", "UndoneOnce", of(CREATED, CHARGED, RETURNED)),
                argumentSet("refunded in part", "UndoneOnce", of(CREATED, CHARGED, CANCEL, refund(1, SUCCEEDED))));
    }

    @ParameterizedTest
    @MethodSource
    void caughtAtOnce(String promise, Evidence evidence) {
        assertThat(evidence.brokenSoFar()).extracting(Violation::promise).containsOnly(promise);
    }

    static Stream<Arguments> caughtOnceSettled() {
        return Stream.of(
                argumentSet("lost", "NeverLost", of(CREATED)),
                argumentSet("cancellation lost", "NeverLost", of(CANCEL)),
                argumentSet(
                        "cancellation lost behind its order's letter",
                        "NeverLost",
                        of(SNAPSHOT, letter("create", "snapshot_row"), CANCEL)),
                argumentSet("a letter that names no event", "NeverLost", of(CREATED, letter(null, "unreadable"))),
                argumentSet(
                        "repeat lost behind a letter",
                        "NeverLost",
                        of(CREATED, letter("create", "event_id_reused"), AGAIN)),
                argumentSet("change lost", "NeverLost", of(CREATED, CHANGED, CHARGED, COMPLETED)),
                argumentSet("in conflict with nothing", "NeverLost", of(CREATED, letter("create", "order_conflict"))),
                argumentSet(
                        "whole cancellation refused",
                        "NeverLost",
                        of(CREATED, CHARGED, COMPLETED, CANCEL, letter("cancel", "order_conflict"))),
                argumentSet("snapshot row lost", "NeverLost", of(SNAPSHOT)),
                argumentSet("release lost", "NeverLost", of(SNAPSHOT, letter("create", "snapshot_row"), RELEASE)),
                argumentSet("stopped in silence by a part", "NeverLost", of(CANCEL_PART, FORESTALLED, CREATED)),
                argumentSet(
                        "told only under the other spelling",
                        "NeverLost",
                        of(CANCEL_PADDED, FORESTALLED_PADDED, CREATED)),
                argumentSet("old money held in silence", "UndoneOnce", of(CHARGED_BEFORE, CANCEL)),
                argumentSet(
                        "our money taken for external",
                        "UndoneOnce",
                        of(CREATED, CHARGED, COMPLETED, CANCEL, letter("cancel", "external_order"))),
                argumentSet(
                        "charged behind a dead letter", "True", of(CREATED, CHARGED, letter("create", "unreadable"))),
                argumentSet(
                        "retry lost",
                        "NeverLost",
                        of(CREATED, CHARGED, COMPLETED, CANCEL, NOT_RETURNED, REFUND_FAILED, RETRY)),
                argumentSet("refund untold", "True", of(CREATED, CHARGED, COMPLETED, CANCEL, RETURNED)),
                argumentSet(
                        "money held", "UndoneOnce", of(CREATED, CHARGED, COMPLETED, CANCEL, refund(500, DECLINED))));
    }

    @ParameterizedTest
    @MethodSource
    void caughtOnceSettled(String promise, Evidence evidence) {
        assertThat(evidence.brokenSoFar()).isEmpty();
        assertThat(evidence.brokenOnceSettled()).extracting(Violation::promise).contains(promise);
    }

    static Stream<Arguments> notExcused() {
        Heard anew = new Heard(Heard.Type.COMPLETED, "another id", "create", "42", 500L, "VND", "ch_1", null);
        return Stream.of(
                argumentSet("told again with no loss", "NeverLost", of(CREATED, CHARGED, COMPLETED, COMPLETED)),
                argumentSet("told again under a new id", "NeverLost", of(CREATED, CHARGED, COMPLETED, LOSS, anew)),
                argumentSet(
                        "paid, but cancelled after a loss",
                        "True",
                        of(CREATED, CHARGED, COMPLETED, LOSS, CANCEL, CANCELLED)),
                argumentSet("wrongly written off", "True", of(CREATED, CHARGED, WRITE_OFF, FAILED)),
                argumentSet("refunded with no import", "UndoneOnce", of(OLD, CHARGED_BEFORE, CANCEL, OLD_RETURNED)),
                argumentSet("imported, and still held", "UndoneOnce", of(OLD, CHARGED_BEFORE, IMPORT, CANCEL)));
    }

    @ParameterizedTest
    @MethodSource
    void notExcused(String promise, Evidence evidence) {
        assertThat(evidence.brokenOnceSettled()).extracting(Violation::promise).contains(promise);
    }

    private static Evidence of(Object... facts) {
        return new Evidence(
                only(Sent.class, facts),
                only(Booked.class, facts),
                only(Heard.class, facts),
                only(DeadLetter.class, facts));
    }

    private static <T> List<T> only(Class<T> type, Object[] facts) {
        return Arrays.stream(facts).filter(type::isInstance).map(type::cast).toList();
    }

    private static DeadLetter letter(String eventId, String reason) {
        return new DeadLetter("42", eventId, reason);
    }

    private static Booked charge(String id, long amount, Booked.Status status) {
        return new Booked(id, Booked.Kind.CHARGE, "42", null, amount, "VND", status);
    }

    private static Booked refund(long amount, Booked.Status status) {
        return new Booked("re_1", Booked.Kind.REFUND, "42", "ch_1", amount, "VND", status);
    }

    private static Heard heard(Heard.Type type, String causedBy, long amount, String chargeId) {
        return new Heard(type, "outcome-" + type, causedBy, "42", amount, "VND", chargeId, null);
    }
}
