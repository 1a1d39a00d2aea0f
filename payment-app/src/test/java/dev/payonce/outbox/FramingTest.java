package dev.payonce.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.payonce.format.Envelope;
import dev.payonce.format.RecordPointer;
import dev.payonce.registry.RegistrySettings;
import dev.payonce.registry.SchemaId;
import dev.payonce.registry.SchemaLookup;
import dev.payonce.registry.SchemaRegistry;
import java.util.HexFormat;
import org.apache.avro.Schema;
import org.apache.kafka.common.header.Headers;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The frames of other registries' serializers, model-written from their documentation. */
class FramingTest {
    private static final String SCHEMA =
            "{\"type\":\"record\",\"name\":\"Value\",\"fields\":[{\"name\":\"total\",\"type\":\"int\"}]}";
    private static final String FIVE = "0a";

    @AutoClose
    private final Decoding decoding = new Decoding();

    @ParameterizedTest
    @CsvSource({"apicurio.value.globalId, ''", "apicurio.value.contentId, ''", ", 000000000000000007"})
    void apicuriosIdIsInAHeaderOrInEightBytes(String header, String prefix) {
        decoding.fake.hold(new SchemaId.Numbered(7), SCHEMA);

        assertThat(Decoding.describe(decoding.decode(Decoding.utf8("k1"), hex(prefix + FIVE), headers(header))))
                .isEqualTo("e1 k1 5.00 USD");
    }

    @Test
    void aGlobalIdIsNotTakenForTheContentIdOfTheSameNumber() {
        decoding.fake.serve("/apis/ccompat/v7/schemas/ids/7", "{\"schema\":\"\\\"long\\\"\"}");
        decoding.fake.serve("/apis/registry/v2/ids/globalIds/7", SCHEMA);
        String url = "http://127.0.0.1:" + decoding.fake.port() + "/apis/ccompat/v7";
        try (SchemaRegistry registry = new SchemaRegistry(RegistrySettings.of(url))) {
            await().until(() -> !(registry.lookup(new SchemaId.Global(7)) instanceof SchemaLookup.Pending));

            assertThat(registry.lookup(new SchemaId.Global(7)))
                    .isEqualTo(new SchemaLookup.Found(new Schema.Parser().parse(SCHEMA)));
        }
    }

    @Test
    void plainJsonUnderApicuriosHeaderNeedsNoRegistry() {
        assertThat(Decoding.describe(decoding.decode(
                        Decoding.utf8("k1"), Decoding.utf8("{'total':5}"), headers("apicurio.value.globalId"))))
                .isEqualTo("e1 k1 5.00 USD");
        assertThat(decoding.fake.requests).isEmpty();
    }

    @Test
    void aJsonSchemaFramesPlainJsonInKeysAndValues() {
        decoding.fake.hold(new SchemaId.Numbered(7), "{}", "JSON");

        assertThat(decoding.text("\0\0\0\0\7'k1'", "\0\0\0\0\7'{\\'total\\':5}'", "id=e1", "type=OrderCreated"))
                .isEqualTo("e1 k1 5.00 USD");
    }

    @ParameterizedTest
    @CsvSource({
        "0000000007000805, is Protobuf",
        "0300000102030405060708090a0b0c0d0e0f0a, AWS Glue",
        "0a02c3281005, Protobuf",
        "0a0161100a, Protobuf"
    })
    void whatIsNotReadIsNamedWithItsCure(String value, String named) {
        decoding.fake.hold(new SchemaId.Numbered(7), "syntax = \"proto3\";", "PROTOBUF");

        assertThat(decoding.decode(null, hex(value), headers(null)))
                .isInstanceOfSatisfying(
                        Decoded.Refused.class,
                        refused -> assertThat(refused.refusal().detail()).contains(named));
    }

    @Test
    void aRecordCanWaitForAGlobalId() {
        RecordPointer pointer =
                RecordPointer.to("t", new Envelope.Source(1, 2, 3, null)).awaiting(new SchemaId.Global(7));

        assertThat(HexFormat.of().formatHex(pointer.toBytes())).isEqualTo("02027402040602040601060e");
        assertThat(RecordPointer.read(pointer.toBytes())).isEqualTo(pointer);
    }

    private static Headers headers(String idHeader) {
        Headers headers = Decoding.headers("id=e1", "type=OrderCreated");
        return idHeader == null ? headers : headers.add(idHeader, hex("0000000000000007"));
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
