package dev.payonce.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.StatedAmount;
import dev.payonce.registry.SchemaRegistry;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.common.header.Headers;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Events in shops' own words. In a row, ' stands for a double quote, and headers and variables have spaces between. */
class ShopEventsTest {
    private static final String UUID = "d11acc9a-f1d2-505d-9a9b-a4cbf866b793";
    private static final String BINARY = "0RrMmvHSUF2am6TL+Ga3kw==";

    @AutoClose
    private static final Decoding DECODING = new Decoding();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
             | OrderCreatedEvent | unknown_event_type
             | com.acme.order.OrderPlaced | unknown_event_type
             | com.acme.order.created.v2 | unknown_event_type
             | acme.order.v1.cancelled | unknown_event_type
             | Shop.Events+OrderCanceledIntegrationEventV3,Shop | unknown_event_type
             | ORDER_PLACED_V1 | unknown_event_type
             | OrderCreated:1.0 | unknown_event_type
             | PreOrderCreated | OTHER_TYPE
             | OrderCreatedEmailSent | OTHER_TYPE
             | com.acme.order.OrderShipped | OTHER_TYPE
            IGNORE_EVENTS=OrderPlaced | order.placed | OTHER_TYPE
            CHARGE_EVENT=Bought,com.acme.OrderSent.v1 | COM_ACME_ORDER_SENT_V1 | e1 k1 5.00 USD
            CHARGE_EVENT=com.acme.OrderSent.v1 | com.acme.OrderSent.v2 | unknown_event_type
            CHARGE_EVENT=com.acme.OrderSent.v1 | OrderSent | unknown_event_type
            CHARGE_EVENT=com.acme.order.sent | com.acme.email.sent | OTHER_TYPE
            CHARGE_EVENT=Bought | OrderCreated | unknown_event_type
            CHARGE_EVENT=Shop.OrderPlaced | Shop.OrderPlaced,Shop.Contracts,Version=1.0 | e1 k1 5.00 USD
             | OrderCreated,OrderCancelled | unknown_event_type
            CANCEL_EVENT=Voided | voided | e1 k1 cancelled 5
            """)
    void aTypeIsListedOrSkippedUnlessItLooksLikeOurs(String variables, String type, String expected) {
        assertThat(DECODING.with(variables).text("k1", "{'total':5}", "id=e1", "eventType=" + type))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DEFAULT_EVENT_TYPE=OrderCreated | id=e1 | 'type':'express','status':'new' | e1 k1 5.00 USD
            DEFAULT_EVENT_TYPE=OrderCreated | id=e1 | 'type':'order.created' | e1 k1 5.00 USD
            DEFAULT_EVENT_TYPE=OrderCreated | id=e1 | 'type':'OrderCancelled' | no_event_type
            DEFAULT_EVENT_TYPE=OrderCreated | id=e1 | 'type':'OrderShipped' | no_event_type
            DEFAULT_EVENT_TYPE=OrderCreated | id=e1 | 'meta':{'eventType':'Refunded'} | no_event_type
            DEFAULT_EVENT_TYPE=OrderCreated | id=e1 __TypeId__=com.shop.Returned | 'a':1 | no_event_type
            DEFAULT_EVENT_TYPE=OrderCreated | id=e1 ce_type=OrderShipped | 'a':1 | OTHER_TYPE
             | id=e1 eventType=OrderCreated | 'event_type':'OrderCancelled' | no_event_type
             | id=e1 type=DomainEvent | 'event_type':'OrderCreated' | no_event_type
             | id=e1 eventType=OrderCreated type=json | 'event_type':'web' | e1 k1 5.00 USD
            EVENT_TYPE_FIELD=/no,/meta/kind | id=e1 eventType=Saga | 'meta':{'kind':'OrderCreated'} | e1 k1 5.00 USD
            EVENT_TYPE_FIELD=/meta/kind | id=e1 eventType=OrderCreated | 'a':1 | no_event_type
            EVENT_TYPE_FIELD=header:action | id=e1 action=OrderCreated | 'a':1 | e1 k1 5.00 USD
            EVENT_ID_FIELD=/meta/uid | id=e1 type=OrderCreated | 'meta':{'uid':'m7'} | m7 k1 5.00 USD
            EVENT_ID_FIELD=/meta/uid | id=e1 type=OrderCreated | 'a':1 | no_event_id
             | ce_id=c1 ce_type=OrderCreated ce_specversion=1.0 | 'a':1 | c1 k1 5.00 USD
             | id=e1 type=OrderCreated op=r | 'a':1 | e1 k1 5.00 USD snapshot
             | id=e1 type=OrderCreated op=checkout | 'a':1 | e1 k1 5.00 USD
             | ce_id=c1 ce_type=OrderCreated ce_iodebeziumop=r | 'a':1 | c1 k1 5.00 USD snapshot
            """)
    void theTypeAndEventIdAreWhereTheShopPutsThem(String variables, String headers, String fields, String expected) {
        assertThat(DECODING.with(variables).text("k1", "{'total':5," + fields + "}", headers.split(" ")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
             | 7 | 'id':7 | 7
             | 8 | 'id':7 | no_order_id
             | `7   ` | 'id':7 | 7
             | 0007 | 'id':7 | 7
             | | 'id':7 | 7
             | customer-1 | 'order_id':7,'id':9 | 7
             | | 'OrderId':{'Value':7} | 7
             | 7 | 'order_id':{'id':{'$numberLong':'7'}} | 7
             | customer-1 | 'OrderId':{'Value':7} | no_order_id
             | customer-1 | 'order':{'id':7} | no_order_id
             | | 'id':9,'order':{'id':7} | no_order_id
             | | '_id':{'$oid':'65f1'} | 65f1
            ORDER_ID_FIELD=/OrderId | customer-1 | 'OrderId':{'Value':7} | 7
            ORDER_ID_FIELD=key | 8 | 'order_id':7 | 8
            ORDER_ID_FIELD=/number | 8 | 'order_id':7 | no_order_id
            ORDER_ID_FIELD=/number,aggregate_id,key | 8 | 'order_id':7 | 8
            """)
    void placesThatCouldNameTheOrderMustAgree(String variables, String key, String fields, String expected) {
        assertThat(DECODING.with(variables)
                        .text(key, "{'total':5," + fields + "}", "id=e1", "type=OrderCreated")
                        .replaceAll("^e1 | 5.00 USD$", ""))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            BINARY | {} | BINARY cancelled or UUID
            BINARY | {'order_id':'UUID'} | UUID cancelled or BINARY
            D11ACC9AF1D2505D9A9BA4CBF866B793 | {} | D11ACC9AF1D2505D9A9BA4CBF866B793 cancelled or UUID
            U08tNDI= | {} | U08tNDI= cancelled or SO-42
            `SO-42  ` | {} | `SO-42   cancelled or SO-42`
            00042 | {} | 00042 cancelled or 42
            007 | {'order_id':'007'} | 007 cancelled
            1234 | {} | 1234 cancelled
            customer-1 | {'order_id':7} | 7 cancelled
            7 | {'total':20,'amount':'5.50','currency':'EUR'} | 7 cancelled 5.50 EUR
            7 | {'refundAmount':3} | 7 cancelled 3
            7 | {'total':0,'amount':'n/a'} | 7 cancelled
            """)
    void aCancellationKeepsItsIdsSpellingAndWhatItStates(String key, String payload, String expected) {
        assertThat(DECODING.with(Decoding.DOLLARS).text(filled(key), filled(payload), "id=e1", "type=OrderCancelled"))
                .isEqualTo("e1 " + filled(expected));
    }

    @Test
    void anOrderWithOnlyABinaryIdKeepsTheSpellingThatItIsStoredUnder() {
        byte[] key = HexFormat.of().parseHex("001acc9af1d2505d9a9ba4cbf866b793");

        assertThat(Decoding.describe(DECODING.with(Decoding.DOLLARS)
                        .decode(key, Decoding.utf8("{'total':5}"), Decoding.headers("id=e1", "type=OrderCreated"))))
                .isEqualTo("e1 ABrMmvHSUF2am6TL+Ga3kw== 5.00 USD");
        assertThat(DECODING.text(BINARY, "{'total':5}", "id=e1", "type=OrderCreated"))
                .isEqualTo("e1 " + BINARY + " 5.00 USD");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            AMOUNT_FIELD=/data/total | {CE,'data':{'id':7,'total':5,'currency':'EUR'}} | c1 7 5.00 EUR
            AMOUNT_FIELD=/data/total | {CE,'data':'{\\'orderId\\':7,\\'total\\':5}'} | c1 7 5.00 USD
            AMOUNT_FIELD=/data/total | {CE,'data_base64':'eyJvcmRlcklkIjo3LCJ0b3RhbCI6NX0='} | c1 7 5.00 USD
            AMOUNT_FIELD=/data/total | {CE,'data':{'schema':{'type':'struct'},'payload':{'id':7,'total':5}}} | c1 7 5.00 USD
            AMOUNT_FIELD=/data/total | {CE,'iodebeziumop':'r','data':{'id':7,'total':5}} | c1 7 5.00 USD snapshot
            AMOUNT_FIELD=/data/total | {CE,'data':{'total':5}} | no_order_id
            AMOUNT_FIELD=/data/total ORDER_ID_FIELD=cloudevent:subject | {CE,'subject':'7','data':{'total':5}} | c1 7 5.00 USD
            AMOUNT_FIELD=/data/total | {'op':'c','after':{'id':1,'payload':{CE,'data':{'orderId':7,'total':5}}}} | 1 7 5.00 USD
             | {CE,'data':{'id':7,'total':5}} | bad_amount
             | {'specversion':'1.0','id':'c1','type':'Shipped','data':'<xml/>'} | OTHER_TYPE
             | {DEBEZIUM,'iodebeziumop':'r','data':{'after':ROW}} | 1 7 5.00 USD snapshot
             | {DEBEZIUM,'iodebeziumop':'d','data':{'before':ROW,'after':null}} | DELETE
             | {'schemaId':3,'payload':{'op':'c','after':ROW}} | 1 7 5.00 USD
             | {MESSAGE,'message':{'prefix':'heartbeat','content':'MjAyNy0wMS0wMg=='}} | OTHER_TYPE
             | {MESSAGE,'message':{'prefix':'audit','content':'eyJ3aG8iOjF9'}} | OTHER_TYPE
             | {MESSAGE,'message':{'prefix':'OrderCreated','content':'eyJldmVudElkIjoxLCJvcmRlcklkIjo3LCJ0b3RhbCI6NX0='}} | 1 7 5.00 USD
            PAYLOAD_COLUMN=body | {'id':1,'type':'OrderCreated','aggregate_id':7,'BODY':{'total':5}} | 1 7 5.00 USD
             | {'op':'c','after':{'id':1,'type':'OrderCreated','aggregate_id':8,'payload':{'id':7,'total':5}}} | no_order_id
            """)
    void readsEachShape(String variables, String value, String expected) {
        String whole = value.replace("{CE,", "{'specversion':'1.0','id':'c1','source':'/shop','type':'OrderCreated',")
                .replace(
                        "DEBEZIUM",
                        "'specversion':'1.0','id':'lsn:5','type':'io.debezium.connector.mysql.DataChangeEvent'")
                .replace("MESSAGE", "'op':'m','source':{'connector':'postgresql'}")
                .replace("ROW", "{'id':1,'type':'OrderCreated','aggregateid':7,'payload':{'total':5}}");

        assertThat(DECODING.with(variables).text(null, whole)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'total':{'amount':5,'currency':'EUR'}} | such as /total/amount | base64
            {'total':'F20='} | base64 | AMOUNT_FIELD
            {'total':'5,50'} | separators | base64
            {'total':[5]} | /lines/*/price | base64
            {'specversion':'1.0','data':{'sums':{'grandTotal':5}}} | it could be /data/sums/grandTotal | router
            {'id':'m-1','total':5} | the payload's id and key, and they differ | router
            {'id':'m-1','total':5} | 'm-1' and 'k1' | router
            {'op':'c','after':{'id':1,'data':'{}'}} | PAYLOAD_COLUMN | router
            """)
    void aDeadLetterNamesTheRightCure(String value, String cure, String wrongCure) {
        assertThat(detailOf(DECODING.with(Decoding.DOLLARS)
                        .decode(
                                Decoding.utf8("k1"),
                                Decoding.utf8(value),
                                Decoding.headers("id=e1", "type=OrderCreated"))))
                .contains(cure)
                .doesNotContain(wrongCure);
    }

    @Test
    void deadLettersOfOneCauseAreOneGroupWhateverTheirIds() {
        DECODING.with(Decoding.DOLLARS);

        assertThat(Stream.of("k1", "k2")
                        .map(key -> detailOf(DECODING.decode(
                                Decoding.utf8(key),
                                Decoding.utf8("{'id':7,'total':5}"),
                                Decoding.headers("id=e1", "type=OrderCreated"))))
                        .map(Refusal::causeIn)
                        .distinct())
                .singleElement()
                .asString()
                .contains("ORDER_ID_FIELD");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
             | 'customerId':{'value':'c'},'paymentMethod':'m' | c m
             | 'customer':{'id':'c'},'paymentMethod':'m' | CUSTOMER_FIELD
             | 'customer_id':'c' | PAYMENT_METHOD_FIELD
            /buyer/id | 'buyer':{'id':'c','name':'n'},'customer_id':'x','payment_method':'m' | c m
            """)
    void aProviderThatNeedsAPayerGetsOneOrADeadLetter(String customerField, String fields, String expected) {
        InputSettings settings =
                Decoding.settings(customerField == null ? Map.of() : Map.of("CUSTOMER_FIELD", customerField));
        try (SchemaRegistry registry = DECODING.fake.client()) {
            OutboxDecoder decoder = new OutboxDecoder(settings, registry, true);
            byte[] value = Decoding.utf8("{'order_id':7,'total':5," + fields + "}");
            Headers headers = Decoding.headers("id=e1", "type=OrderCreated");

            Decoded decoded = decoder.decode(null, value, headers, false);

            if (decoded instanceof Decoded.Event event) {
                Payer payer = ((OrderEvent.Created) event.event()).payer();
                assertThat(payer.customerId() + " " + payer.paymentMethod()).isEqualTo(expected);
            } else {
                assertThat(Decoding.describe(decoded)).isEqualTo("no_payer");
                assertThat(detailOf(decoded)).contains(expected);
            }
            assertThat(decoder.decode(null, value, headers, true))
                    .as("from before CHARGE_FROM")
                    .isInstanceOf(Decoded.Event.class);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, EUR,", "false, , 0042", "true, ,"})
    void aCancellationsDeadLetterReadsBackWithAllThatItStated(
            boolean inMinorUnits, String currency, String otherSpelling) {
        StatedAmount amount = new StatedAmount(
                new BigDecimal("250"), inMinorUnits, currency == null ? null : Currency.getInstance(currency));
        OrderEvent event = new OrderEvent.Cancelled("e1", "42", amount, otherSpelling);
        RoutedRecord routed = RoutedRecord.of(event);

        assertThat(DECODING.with("AMOUNT_FIELD=/due").decode(routed.key(), routed.value(), routed.headers()))
                .isEqualTo(new Decoded.Event(event, false));
    }

    private static String detailOf(Decoded decoded) {
        return ((Decoded.Refused) decoded).refusal().detail();
    }

    private static String filled(String text) {
        return text.replace("BINARY", BINARY).replace("UUID", UUID);
    }
}
