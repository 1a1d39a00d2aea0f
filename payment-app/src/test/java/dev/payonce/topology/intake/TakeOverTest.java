package dev.payonce.topology.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.topology.stage.ChargeFrom;
import java.time.Instant;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TakeOverTest {
    private static final Instant FIRST_START = Instant.parse("2027-03-01T12:00:00Z");

    @ParameterizedTest
    @CsvSource({
        "2027-03-01T09:00:00Z, , false",
        "2027-03-01T09:00:00Z, 2027-03-01T08:59:59.999999Z, true",
        "2027-03-01T09:00:00Z, 2027-03-01T09:00:00Z, false",
        "2027-03-01T09:00:00Z, 2027-03-01T10:00:00+07:00, true",
        "2027-03-01T09:00:00Z, 2027-03-05T10:00:00, true",
        "2027-03-01T09:00:00Z, 1803895200000, true",
        "beginning, , false",
        "beginning, 2027-03-01T11:59:59Z, true",
        "beginning, 2027-03-01T12:00:00Z, false"
    })
    void aResentRowIsOursOnlyIfItIsKnownToBeFromTheTakeOverOn(String chargeFrom, String firstWritten, boolean before) {
        var headers = new RecordHeaders()
                .add(TakeOver.FIRST_WRITTEN, firstWritten == null ? null : firstWritten.getBytes(UTF_8));

        assertThat(TakeOver.of(ChargeFrom.parse(chargeFrom), FIRST_START).isResentFromBefore(headers))
                .isEqualTo(before);
    }
}
