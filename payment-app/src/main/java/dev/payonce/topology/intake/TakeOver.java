package dev.payonce.topology.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.topology.stage.ChargeFrom;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;

/**
 * When the application took over from whatever charged before it. A row that is sent again makes a record with a new time,
 * which {@link ChargeFrom} would let through, so {@code resend.sql} has it say when it was first written.
 */
public record TakeOver(Instant at) {
    static final String FIRST_WRITTEN = "firstWrittenAt";

    /** An outbox table can be older than its topic, so the topic's beginning says nothing of the table's rows. */
    public static TakeOver of(ChargeFrom chargeFrom, Instant firstStart) {
        return new TakeOver(
                chargeFrom.millis() == ChargeFrom.BEGINNING.millis()
                        ? firstStart
                        : Instant.ofEpochMilli(chargeFrom.millis()));
    }

    public static boolean isResent(Headers headers) {
        Header firstWritten = headers.lastHeader(FIRST_WRITTEN);
        return firstWritten != null && firstWritten.value() != null;
    }

    /** Whether the record is of a row that was sent again, and is not known to date from the take-over or later. */
    boolean isResentFromBefore(Headers headers) {
        Header firstWritten = headers.lastHeader(FIRST_WRITTEN);
        if (firstWritten == null || firstWritten.value() == null) {
            return false;
        }
        try {
            return OffsetDateTime.parse(new String(firstWritten.value(), UTF_8))
                    .toInstant()
                    .isBefore(at);
        } catch (DateTimeParseException noZoneOrNoTime) {
            return true;
        }
    }
}
