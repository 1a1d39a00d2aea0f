package dev.payonce.cli.takeover;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payment;
import dev.payonce.payment.State;
import dev.payonce.payment.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An external order: what the ledger says of it, and what its records on the orders topic add. */
final class ExternalOrder {
    /** How far the clock that stamps the records may be ahead of the service's. */
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

    enum Cause {
        BEFORE_CHARGE_FROM,
        SNAPSHOT_ROW,
        CANCELLED_FIRST,
        CANCELLATION_ONLY;

        String code() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final String orderId;
    private final State.External state;
    private final long setAsideAt;
    private Cause cause;
    private long firstRecordAt = Long.MAX_VALUE;
    private boolean ownRecordIsLeft;

    ExternalOrder(Payment payment, State.External state) {
        List<Step> steps = payment.history().stream()
                .filter(step -> step.kind() == Step.Kind.EXTERNAL)
                .toList();
        Step last = requireNonNull(Iterables.getLast(steps.isEmpty() ? payment.history() : steps));
        this.orderId = payment.orderId();
        this.state = state;
        this.setAsideAt = last.at();
        if (state.created() == null) {
            cause = Cause.CANCELLATION_ONLY;
        } else if ("snapshot".equals(last.note())) {
            cause = Cause.SNAPSHOT_ROW;
        } else {
            cause = steps.size() > 1 ? Cause.CANCELLED_FIRST : Cause.BEFORE_CHARGE_FROM;
        }
    }

    /** Takes note of a record that creates this order. A row that was sent again counts as a {@code snapshot}. */
    void meet(String eventId, boolean snapshot, long recordTime) {
        if (state.created() == null) {
            return;
        }
        ownRecordIsLeft |= state.created().eventId().equals(eventId);
        if (recordTime < firstRecordAt) {
            firstRecordAt = recordTime;
            // Of a snapshot row from before CHARGE_FROM, the ledger keeps only that it was early.
            cause = snapshot ? Cause.SNAPSHOT_ROW : cause;
        }
    }

    /** Empty once retention has removed the record that the ledger read. A repeat from a later time cannot stand in. */
    Optional<Instant> recordTime() {
        return ownRecordIsLeft && firstRecordAt >= 0 && firstRecordAt <= setAsideAt + CLOCK_SKEW.toMillis()
                ? Optional.of(Instant.ofEpochMilli(firstRecordAt))
                : Optional.empty();
    }

    Instant setAsideAt() {
        return Instant.ofEpochMilli(setAsideAt);
    }

    String orderId() {
        return orderId;
    }

    Optional<Money> amount() {
        return Optional.ofNullable(state.created()).map(OrderEvent.Created::amount);
    }

    Cause cause() {
        return cause;
    }

    boolean isCancelled() {
        return state.cancelledBy() != null;
    }
}
