package dev.payonce.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.events.OrderCreated;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import dev.payonce.registry.SchemaId;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;

class DecoderPropertiesTest implements AutoCloseable {
    private final Decoding decoding = new Decoding();

    @Property(seed = "1", tries = 300)
    void oneEventGivesOneResultInEveryShape(@ForAll("events") OrderEvent event) throws IOException {
        for (Delivery delivery : Delivery.all()) {
            assertThat(decoding.decode(null, delivery.value(event, decoding.fake), delivery.headers(event)))
                    .as("%s", delivery)
                    .isEqualTo(new Decoded.Event(event, false));
        }
    }

    @Property(seed = "2", tries = 300)
    void aDeadLetterOfAnEventReadsBackTheSameUnderAnySettings(
            @ForAll("events") OrderEvent event, @ForAll boolean snapshot) {
        RoutedRecord routed = snapshot ? RoutedRecord.ofSnapshot(event) : RoutedRecord.of(event);
        decoding.with(
                "DEFAULT_CURRENCY=JPY AMOUNT_FIELD=/due AMOUNT_UNIT=minor ORDER_ID_FIELD=/no CHARGE_EVENT=Paid EVENT_ID_FIELD=/e PAYLOAD_COLUMN=total");

        assertThat(decoding.decode(routed.key(), routed.value(), routed.headers()))
                .isEqualTo(new Decoded.Event(event, snapshot));
    }

    @Property(seed = "3", tries = 1_000)
    void anAmountSurvivesADouble(@ForAll @LongRange(max = 999_999_999_999_999L) long cents) {
        BigDecimal dollars = BigDecimal.valueOf(cents, 2);

        assertThat(decoding.created("{'total':" + new BigDecimal(dollars.doubleValue()).toPlainString() + "}"))
                .isEqualTo("e1 k1 " + dollars.toPlainString() + " USD");
    }

    @Property(seed = "4", tries = 3)
    void noDamageReachesTheDecodersLastResort(@ForAll Random random) throws IOException {
        for (InputCase sample : InputCase.all()) {
            sample.registerSchemas(decoding.fake);
            for (ProducerRecord<byte[], byte[]> record : sample.records()) {
                for (int i = 0; i < 50 && record.value() != null; i++) {
                    assertThat(decoding.decode(record.key(), damaged(record.value(), random), record.headers()))
                            .asString()
                            .doesNotContain("The decoder failed");
                }
            }
        }
    }

    @Property(seed = "5", tries = 1_000)
    void noBytesMakeAnOrder(@ForAll byte[] key, @ForAll byte[] body, @ForAll boolean asAvro) {
        decoding.fake.hold(
                new SchemaId.Numbered(1), OrderCreated.getClassSchema().toString());
        byte[] value = ByteBuffer.allocate(5 + body.length)
                .put(asAvro ? new SchemaId.Numbered(1).prefix() : "     ".getBytes(UTF_8))
                .put(body)
                .array();

        assertThat(decoding.decode(key, value, new RecordHeaders()))
                .isNotInstanceOf(Decoded.Event.class)
                .asString()
                .doesNotContain("The decoder failed");
    }

    @Provide
    Arbitrary<OrderEvent> events() {
        Arbitrary<String> ids = Arbitraries.oneOf(
                Arbitraries.strings()
                        .all()
                        .ofMinLength(1)
                        .ofMaxLength(30)
                        .filter(id -> !id.isBlank() && UTF_8.newEncoder().canEncode(id)),
                Arbitraries.longs().map(String::valueOf),
                Arbitraries.of("null", "\"42\"", "{}", "007", "🛒", new UUID(7, 7).toString()));
        Arbitrary<Money> amounts = Combinators.combine(
                        Arbitraries.longs().greaterOrEqual(0), Arbitraries.of("USD", "VND", "KWD", "CLF"))
                .as(Money::of);
        Arbitrary<Payer> payers =
                Combinators.combine(ids.injectNull(0.3), ids.injectNull(0.3)).as(Payer::new);
        return Arbitraries.oneOf(
                Combinators.combine(ids, ids, amounts, payers).as(OrderEvent.Created::new),
                Combinators.combine(ids, ids).as(OrderEvent.Cancelled::new));
    }

    /** Leaves a schema id alone, since another would only test the registry. */
    private static byte[] damaged(byte[] value, Random random) {
        byte[] damaged =
                random.nextInt(5) == 0 ? Arrays.copyOf(value, random.nextInt(value.length + 2)) : value.clone();
        for (int hits = random.nextInt(4); hits > 0 && damaged.length > 5; hits--) {
            int at = 5 + random.nextInt(damaged.length - 5);
            damaged[at] = random.nextBoolean() ? (byte) random.nextInt() : damaged[random.nextInt(damaged.length)];
        }
        return damaged;
    }

    @Override
    public void close() {
        decoding.close();
    }
}
