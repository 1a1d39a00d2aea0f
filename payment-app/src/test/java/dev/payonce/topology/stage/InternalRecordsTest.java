package dev.payonce.topology.stage;

import static dev.payonce.topology.TopologyRig.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InternalRecordsTest {
    @ParameterizedTest(name = "{2}")
    @CsvSource({
        "0202370600, READABLE, a wake-up",
        "0402370600, LATER, version 2",
        "1e, LATER, version 15",
        "020237fe0100, LATER, an unknown tag",
        "020237087e, LATER, an unknown action",
        ", FOREIGN, no value",
        "'', FOREIGN, an empty value",
        "7b7d, FOREIGN, JSON",
        "68656c6c6f, FOREIGN, text",
        "000000000702, FOREIGN, Avro",
        "ff01, FOREIGN, a negative version",
        "020837, FOREIGN, a value that is cut off"
    })
    void onlyWhatNoReleaseCanHaveWrittenIsForeign(String hex, InternalRecords.Verdict verdict, String what) {
        byte[] value = hex == null ? null : HexFormat.of().parseHex(hex);

        assertThat(new InternalRecords(KAFKA).afterFailureOn(KAFKA.ledgerTopic(), new byte[] {'7'}, value))
                .as(what)
                .isEqualTo(verdict);
    }
}
