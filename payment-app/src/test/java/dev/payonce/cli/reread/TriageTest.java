package dev.payonce.cli.reread;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.outbox.InputSettings;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.registry.RegistrySettings;
import dev.payonce.registry.SchemaRegistry;
import dev.payonce.topology.stage.ChargeFrom;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TriageTest {
    private static final long CHARGE_FROM = 1_000;
    private static final String ORDER = "{\"total\":5}";

    @AutoClose
    private final SchemaRegistry registry = new SchemaRegistry(RegistrySettings.of("http://localhost:1"));

    private Choice choice =
            new Choice(List.of("bought", "Aborted", "Shipped", "OrderPlaced"), Instant.MIN, Instant.MAX);
    private boolean hasLetter;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Bought       | {"total":5}            |  999 | OLD
            Aborted      | {}                     |  999 | OLD
            Bought       | {"total":5}            | 1000 | ORDER
            BOUGHT       | {"total":5}            | 1000 | ORDER
            Aborted      | {}                     | 1000 | SEQUEL
            Bought       | {}                     | 1000 | REFUSED
            Bought       | {"total":              | 1000 | REFUSED
            Bought       | {"total":5,"__op":"u"} | 1000 | NOT_CHOSEN
            OrderCreated | {"total":5}            | 1000 | NOT_CHOSEN
            OrderCreated | {"total":              | 1000 | NOT_CHOSEN
            Packed       | {}                     | 1000 | NOT_CHOSEN
            Shipped      | {}                     | 1000 | UNMAPPED
            OrderPlaced  | {"total":5}            | 1000 | UNMAPPED
            """)
    void eachRecordGetsItsVerdict(String type, String payload, long at, Verdict verdict) {
        assertThat(verdictOn(type, payload, at)).isEqualTo(verdict);
    }

    @Test
    void thePeriodIncludesItsBoundsAndNeverLeavesOutAnOldOrder() {
        choice = new Choice(choice.types(), Instant.ofEpochMilli(2_000), Instant.ofEpochMilli(3_000));
        assertThat(Stream.of(999, 1_999, 2_000, 3_000, 3_001).map(at -> verdictOn("Bought", ORDER, at)))
                .containsExactly(Verdict.OLD, Verdict.OUTSIDE, Verdict.ORDER, Verdict.ORDER, Verdict.OUTSIDE);
    }

    @Test
    void aRecordWithADeadLetterIsLeftOutUnlessItProtectsAnOrder() {
        hasLetter = true;
        assertThat(verdictOn("Bought", ORDER, 1_000)).isEqualTo(Verdict.HAS_LETTER);
        assertThat(verdictOn("Bought", "{}", 999)).isEqualTo(Verdict.HAS_LETTER);
        assertThat(verdictOn("Bought", ORDER, 999)).isEqualTo(Verdict.OLD);
    }

    @Test
    void aRowWhoseTypeCannotBeToldIsReadAgainOnce() {
        String row = "{\"id\":1,\"event_type\":\"Bought\",\"payload\":\"{cut\"}";
        assertThat(verdictOn(null, row, 1_000)).isEqualTo(Verdict.REFUSED);
        hasLetter = true;
        assertThat(verdictOn(null, row, 1_000).handedOver).isFalse();
    }

    private Verdict verdictOn(String type, String payload, long at) {
        InputSettings settings = InputSettings.of(Map.of(
                "DEFAULT_CURRENCY",
                "USD",
                "AMOUNT_UNIT",
                "major",
                "CHARGE_EVENT",
                "OrderCreated,Bought",
                "CANCEL_EVENT",
                "Aborted"));
        Headers headers = new RecordHeaders().add("id", "e1".getBytes(UTF_8));
        if (type != null) {
            headers.add("eventType", type.getBytes(UTF_8));
        }
        return new Triage(
                        new OutboxDecoder(settings, registry, false),
                        new ChargeFrom(CHARGE_FROM),
                        choice,
                        record -> hasLetter)
                .of(new ConsumerRecord<>(
                        "orders",
                        0,
                        0,
                        at,
                        TimestampType.CREATE_TIME,
                        0,
                        0,
                        "7".getBytes(UTF_8),
                        payload.getBytes(UTF_8),
                        headers,
                        Optional.empty()))
                .verdict();
    }
}
