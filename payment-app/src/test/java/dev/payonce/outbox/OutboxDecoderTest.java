package dev.payonce.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutboxDecoderTest {
    @AutoClose
    private static final Decoding DECODING = new Decoding();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'order_id':7,'id':8                               | e1 7 5.00 USD
            'order_id':null,'id':'k1'                         | e1 k1 5.00 USD
            'order_id':null,'id':8                            | no_order_id
            'id':'e1'                                         | e1 k1 5.00 USD
            'order_id':7.00000113E8                           | e1 700000113 5.00 USD
            'order_id':9.007199254740993E15                   | e1 k1 5.00 USD
            'order_id':'007'                                  | e1 007 5.00 USD
            'order_id':'Struct{id=7}'                         | e1 k1 5.00 USD
            'order_id':'E6638C31-A8A4-4F7B-8C06-ACBC27BBA68F' | e1 e6638c31-a8a4-4f7b-8c06-acbc27bba68f 5.00 USD
            'order_id':'SO-7a'                                | e1 SO-7a 5.00 USD
            'order_id':'a\\ud83d'                             | no_order_id
            'order_id':'\\uded2\\ud83d'                       | no_order_id
            'order_id':7,'orderId':'7'                        | e1 7 5.00 USD
            'order_id':7,'orderId':8                          | unreadable
            'TOTAL':6                                         | unreadable
            'a':{'b':1,'b':1}                                 | unreadable
            'op':'d','deleted':true,'source':'web'            | e1 k1 5.00 USD
            '__deleted':true                                  | DELETE
            """)
    void readsARoutedPayload(String fields, String expected) {
        assertThat(DECODING.created("{'total':5," + fields + "}")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'id':1,'event_id':'x','type':'OrderCreated','aggregateid':7,'payload':{'total':5}} | x 7 5.00 USD
            {'id':1,'type':'order_canceled','aggregateid':7,'payload':null}                     | 1 7 cancelled
            {'id':1,'type':'OrderCreated','aggregateid':7,'payload':null}                       | unreadable
            {'id':1,'type':'OrderCreated','aggregateid':7,'payload':'[1]'}                      | unreadable
            {'id':1,'type':'OrderShipped','payload':'not JSON'}                                 | OTHER_TYPE
            {'id':'k1','type':'OrderCreated','payload':{'total':5}}                             | no_order_id
            {'op':'c','after':{'id':1,'type':'OrderCreated','payload':{'total':5}}}             | no_order_id
            {'op':'c','after':{'id':1,'total':5}}                                               | unreadable
            {'op':'x','after':null}                                                             | unreadable
            {'op':'t','source':{'connector':'postgresql'}}                                      | DELETE
            {'event_id':1,'event_type':'OrderCreated','total':5} {'total':6}                    | unreadable
            {'status':'END','id':'571:53','event_count':1,'data_collections':[]}                | HEARTBEAT
            Struct{ts_ms=1798881520606}                                                         | HEARTBEAT
            ''                                                                                  | EMPTY
            """)
    void readsAValueWithoutHeaders(String value, String expected) {
        assertThat(DECODING.text("k1", value)).isEqualTo(expected);
    }

    @Test
    void theHeaderOpTellsWhatTheRouterHides() {
        assertThat(DECODING.text("k1", "{'total':5}", "id=e1", "TYPE=OrderCreated", "__op=r"))
                .isEqualTo("e1 k1 5.00 USD snapshot");
        assertThat(DECODING.text("k1", "{'total':5}", "id=e1", "TYPE=OrderCreated", "__op='u'"))
                .isEqualTo("UPDATE");
    }

    @Test
    void aTypeInFullWidthLettersIsNotSkipped() {
        assertThat(DECODING.text("k1", "{'total':5}", "id=e1", "type=Ｏｒｄｅｒ　Ｃｒｅａｔｅｄ"))
                .isEqualTo("e1 k1 5.00 USD");
    }

    @Test
    void anEmptyValueMeansWhatItsHeadersSay() {
        assertThat(DECODING.text("k1", null, "id=e1", "eventType=OrderCreated")).isEqualTo("unreadable");
        assertThat(DECODING.text("k1", null, "id=e1", "eventType=OrderCancelled"))
                .isEqualTo("e1 k1 cancelled");
        assertThat(DECODING.text("k1", null, "id=e1", "eventType=OrderCreated", "__op=d"))
                .isEqualTo("DELETE");
        assertThat(DECODING.text("k1", null, "id=e1")).isEqualTo("EMPTY");
    }

    @Test
    void aPayloadOfAnotherTypeMayBeInAnyFormat() {
        assertThat(DECODING.text("k1", "<shipped/>", "id=e1", "eventType=OrderShipped"))
                .isEqualTo("OTHER_TYPE");
    }

    @Test
    void aKeyThatIsNullOrAStructOrABinaryNumberNamesNoOrder() {
        for (String key : List.of("null", "{'id':7}", "{'schema':null,'payload':null}", "", "\0\0\0\0\0\0\0\7")) {
            assertThat(DECODING.text(key, "{'total':5}", "id=e1", "eventType=OrderCreated"))
                    .isEqualTo("no_order_id");
        }
    }

    @Test
    void idsThatAreNotUtf8StayApart() {
        assertThat(Stream.of((byte) 0xFE, (byte) 0xFF)
                        .map(id -> Decoding.headers("eventType=OrderCancelled").add("id", new byte[] {id}))
                        .map(headers -> Decoding.describe(
                                DECODING.decode(headers.lastHeader("id").value(), null, headers))))
                .containsExactly("/g== /g== cancelled", "/w== /w== cancelled");
    }

    @Test
    void limitsHoldToTheUnit() {
        assertThat(DECODING.created("{'total':5,'order_id':'" + "🛒".repeat(512) + "'}"))
                .endsWith("5.00 USD");
        assertThat(DECODING.created("{'total':5,'order_id':'" + "x".repeat(513) + "'}"))
                .isEqualTo("too_large");
        assertThat(DECODING.created("{'total':5}" + " ".repeat((1 << 20) - 11))).endsWith("5.00 USD");
        assertThat(DECODING.created("{'total':5}" + " ".repeat((1 << 20) - 10))).isEqualTo("too_large");
        for (String shape : List.of("%s", "{'op':'c','after':{'aggregate_id':7,'payload':%s}}")) {
            assertThat(DECODING.created(shape.formatted(nested(100)))).endsWith("5.00 USD");
            assertThat(DECODING.created(shape.formatted(nested(101)))).isEqualTo("too_large");
        }
    }

    @Test
    void aRememberedSchemaExcusesNothingAfterIt() {
        String head = "{'schema':{'type':'struct'},'payload':";

        assertThat(DECODING.created(head + "{'total':5}}")).isEqualTo("e1 k1 5.00 USD");
        assertThat(DECODING.created(head + "{'total':5}")).isEqualTo("unreadable");
        assertThat(DECODING.created(head + "}")).isEqualTo("unreadable");
        assertThat(DECODING.created(head + "{'total':5},'payload':{'total':6}}"))
                .isEqualTo("unreadable");
    }

    @Test
    void aPaymentMethodIsATokenAndNeverAnObject() {
        Decoded decoded = DECODING.decode(
                null,
                Decoding.utf8("{'id':7,'total':5,'customerId':9,'payment_method':{'pan':'4242'}}"),
                Decoding.headers("id=e1", "type=OrderCreated"));

        assertThat(decoded)
                .isEqualTo(new Decoded.Event(
                        new OrderEvent.Created("e1", "7", Money.of(500, "USD"), new Payer("9", null)), false));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'total':'SECRET'}",
                "{'total':5,'currency':'SECRET'}",
                "{'SECRET':1,'SECRET':2}",
                "SECRET",
                "{'__op':'SECRET'}"
            })
    void aRefusalQuotesNothingOfThePayload(String value) {
        Decoded decoded = DECODING.decode(
                Decoding.utf8("k1"), Decoding.utf8(value), Decoding.headers("id=e1", "type=OrderCreated"));

        assertThat(decoded).isInstanceOf(Decoded.Refused.class).asString().doesNotContain("SECRET");
    }

    private static String nested(int depth) {
        return "{'total':5,'a':" + "[".repeat(depth - 1) + "]".repeat(depth - 1) + "}";
    }
}
