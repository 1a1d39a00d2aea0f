package dev.payonce.topology.stage;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.payonce.payment.BankTerms;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.LedgerInput.Origin;
import dev.payonce.payment.OrderEvent;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * The record time, in epoch milliseconds, from which orders are ours to charge.
 *
 * @param patience how long a cancellation waits for an unknown order, which the previous system may have charged
 * @param incompleteLedger whether orders may have been charged or refunded in our name that the ledger does not show
 * @param terms the bank's, which go into the log with each request; absent where no bank is called
 */
public record ChargeFrom(
        long millis,
        Duration patience,
        boolean incompleteLedger,
        @Nullable BankTerms terms) {
    public static final ChargeFrom BEGINNING = new ChargeFrom(Long.MIN_VALUE);

    public ChargeFrom(long millis) {
        this(millis, Duration.ZERO);
    }

    public ChargeFrom(long millis, Duration patience) {
        this(millis, patience, false, null);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static ChargeFrom parse(String text) {
        if (text.strip().equalsIgnoreCase("beginning")) {
            return BEGINNING;
        }
        try {
            return new ChargeFrom(OffsetDateTime.parse(text.strip().replace(' ', 'T'))
                    .toInstant()
                    .toEpochMilli());
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "must be \"beginning\", or an instant with its zone, such as 2027-03-01T09:00:00Z", e);
        }
    }

    public ChargeFrom withPatience(Duration stuckAfter) {
        return new ChargeFrom(millis, stuckAfter, incompleteLedger, terms);
    }

    /** For a ledger that was reset, restored, or begun on a topic that an earlier application has charged. */
    public ChargeFrom withIncompleteLedger() {
        return new ChargeFrom(millis, patience, true, terms);
    }

    public ChargeFrom withTerms(BankTerms bankTerms) {
        return new ChargeFrom(millis, patience, incompleteLedger, bankTerms);
    }

    public boolean excludes(long recordTime) {
        return recordTime < millis;
    }

    /** The event as the ledger takes it: whether it is ours to act on, and from when calls for it may have been made. */
    public LedgerInput.Delivery deliveryOf(OrderEvent event, boolean snapshot, long recordTime, long now) {
        Origin origin = excludes(recordTime) ? Origin.BEFORE_CHARGE_FROM : snapshot ? Origin.SNAPSHOT : Origin.LIVE;
        boolean waits = millis != BEGINNING.millis && origin == Origin.LIVE && event instanceof OrderEvent.Cancelled;
        long deadline = now + patience.toMillis();
        LedgerInput.Delivery delivery = new LedgerInput.Delivery(
                event, origin, dateOf(recordTime, now), waits ? deadline : null, /* passedOn= */ false, terms);
        return incompleteLedger ? delivery.doubted(deadline) : delivery;
    }

    /** An earlier deployment may have read a record as soon as it was written, and one from the future at any time. */
    private long dateOf(long recordTime, long now) {
        return terms != null && recordTime > now + terms.timeout() ? LedgerInput.LONG_AGO : Math.min(recordTime, now);
    }
}
