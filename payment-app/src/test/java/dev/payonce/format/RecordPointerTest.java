package dev.payonce.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.Refusal.Reason;
import dev.payonce.registry.SchemaId;
import java.util.HexFormat;
import java.util.UUID;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class RecordPointerTest {
    private static final RecordPointer REPLAY =
            new RecordPointer(new TopicPartition("dl", 1), 2, 3, new Envelope.Source(4, 5, 6, Reason.BAD_AMOUNT), null);

    @Test
    void keepsItsStoredForm() {
        assertThat(HexFormat.of().formatHex(REPLAY.key())).isEqualTo("646c2f" + "00000001" + "0000000000000002");
        assertStoredAs(REPLAY, "00");
        assertStoredAs(REPLAY.awaiting(new SchemaId.Numbered(7)), "020e");
        assertStoredAs(REPLAY.awaiting(new SchemaId.Guid(new UUID(8, -1))), "041001");
    }

    private static void assertStoredAs(RecordPointer reference, String schema) {
        byte[] golden = HexFormat.of().parseHex("0204646c020406080a0c0a" + schema);

        assertThat(reference.toBytes()).isEqualTo(golden);
        assertThat(RecordPointer.read(golden)).isEqualTo(reference);
    }
}
