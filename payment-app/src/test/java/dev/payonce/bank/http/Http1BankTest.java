package dev.payonce.bank.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.payonce.bank.Bank;
import dev.payonce.bank.BankFactory;
import dev.payonce.bank.BankIdentity;
import dev.payonce.bank.FaultContract;
import dev.payonce.bank.StandIn.Call;
import dev.payonce.bank.StandIn.Response;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.Money;
import io.dropwizard.util.Duration;
import io.vertx.core.http.HttpVersion;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Http1BankTest extends FaultContract<ProtocolStandIn> {
    private static final BankAnswer PAID =
            new BankAnswer.Found(List.of(new BankAnswer.Entry("c", 1999, "USD", BankAnswer.Standing.SUCCEEDED, null)));

    private final BankCall.Charge charge = new BankCall.Charge("o1", "ref", PRICE, goodPayer());

    Http1BankTest() {
        super(new ProtocolStandIn());
    }

    HttpVersion version() {
        return HttpVersion.HTTP_1_1;
    }

    @Override
    protected boolean fetchesCharges() {
        return true;
    }

    @Override
    protected BankFactory providerAt(URI url) {
        return new HttpBankFactory(url, version() == HttpVersion.HTTP_2 ? "2" : "1.1", "hush", null);
    }

    @Test
    void aRequestKeepsItsBytes() {
        try (Bank prefixed = build(providerAt(standIn.url().resolve("/pay/")), Duration.seconds(30))) {
            ask(prefixed, new BankCall.Send(charge, "key", Long.MAX_VALUE));
        }
        Call call = Iterables.getLast(standIn.calls());
        assertThat(call.version()).isEqualTo(version());
        assertThat(call.path()).isEqualTo("/pay/v1/charges");
        assertThat(call.headers().get("Authorization")).isEqualTo("Bearer hush");
        assertThat(call.headers().get("Idempotency-Key")).isEqualTo("key");
        assertThat(call.body()).isEqualTo("""
                {"amount":1999,"reference":"ref","order_id":"o1","currency":"USD",\
                "customer_id":"cus_1","payment_method":"pm_good"}""");

        send(new BankCall.Refund("o1", 1, "ref1", PRICE, "ch_1"), 0);
        assertThat(Iterables.getLast(standIn.calls()))
                .extracting(Call::path, Call::body)
                .containsExactly("/v1/refunds", "{\"amount\":1999,\"reference\":\"ref1\",\"charge_id\":\"ch_1\"}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'reference':'ref','amount':1999,'currency':'USD','status':'succeeded'}",
                "{'id':'c','reference':'ref','amount':19.99,'currency':'USD','status':'succeeded'}",
                "{'id':'c','reference':'ref','amount':1999,'status':'succeeded'}",
                "{'id':'c','reference':'ref','amount':1999,'currency':'USD','status':'captured'}",
                "{'id':'c','amount':1999,'currency':'USD','status':'succeeded'}"
            })
    void anEntryThatCannotBeReadIsUnknownAndSpoilsALookUp(String entry) {
        String json = entry.replace('\'', '"');
        standIn.suffer(call -> new Response(200, call.posts() ? json : "{\"data\":[" + json + "]}"));
        assertThat(send(charge, 0)).isInstanceOf(BankAnswer.Unknown.class);
        assertThat(lookUp(charge)).isInstanceOf(BankAnswer.Unknown.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'has_more':true",
                "'hasMore':'true'",
                "'next':'/v1/charges?page=2'",
                "'nextPageToken':'abc'",
                "'cursor':'abc'",
                "'_links':{'next':{'href':'/2'}}",
                "'links':[{'rel':'next','href':'/2'}]",
                "'meta':{'pagination':{'total_pages':2}}",
                "'total':2",
                "'total_count':'2'"
            })
    void aPageOfAListProvesOnlyASuccess(String sign) {
        BankAnswer partial = new BankAnswer.Unknown("the look-up gives only a page of its list");
        assertThat(lookUpGiven("{'data':[]," + sign + "}")).isEqualTo(partial);
        assertThat(lookUpGiven("{'data':[" + entry("ref", "declined") + "]," + sign + "}"))
                .isEqualTo(partial);
        assertThat(lookUpGiven("{'data':[" + entry("ref", "succeeded") + "]," + sign + "}"))
                .isEqualTo(PAID);
    }

    @ParameterizedTest
    @CsvSource({"Link, '</2>; rel=\"next\"'", "X-Total-Count, 1", "X-Next-Page, 2"})
    void aHeaderCanSayThatAListGoesOn(String name, String value) {
        standIn.suffer(call -> new Response(200, "{\"data\":[]}", Map.of(name, value)));
        assertThat(lookUp(charge)).isInstanceOf(BankAnswer.Unknown.class);
    }

    @Test
    void aLastPageIsAWholeList() {
        assertThat(lookUpGiven("{'data':[],'has_more':false,'next':null,'next_cursor':'','total':0,'total_pages':1,"
                        + "'total_amount':5,'limit':100,'links':{'self':'/1','next':{'href':null}}}"))
                .isEqualTo(NOTHING);
    }

    @Test
    void aListWithOtherReferencesProvesOnlyASuccess() {
        String other = entry("other", "succeeded");
        assertThat(List.of(
                        lookUpGiven("{'data':[" + other + "]}"),
                        lookUpGiven("{'data':[" + other + "," + entry("ref", "declined") + "]}")))
                .containsOnly(
                        new BankAnswer.Unknown("the look-up lists other references, so the bank ignores its filter"));
        assertThat(lookUpGiven("{'data':[" + other + "," + entry("ref", "succeeded") + "]}"))
                .isEqualTo(PAID);
    }

    @Test
    void aStoredRefusalSpendsItsKey() {
        BankCall.Charge tiny = charge(Money.of(1, "USD"), goodPayer());
        assertThat(List.of(send(tiny, 0), send(tiny, 0), send(tiny, 1)))
                .hasExactlyElementsOfTypes(
                        BankAnswer.Refused.class, BankAnswer.ErrorReplayed.class, BankAnswer.Refused.class);
    }

    @ParameterizedTest
    @CsvSource({
        "no_such_path, CannotTell",
        "Not Found, CannotTell",
        "Cannot GET /v1/charges/charge_1, CannotTell",
        "no_such_charge, NoSuchCharge",
        "Charge not found, NoSuchCharge"
    })
    void aBankWithoutTheRouteDoesNotDenyACharge(String error, String report) {
        standIn.suffer(call -> new Response(404, "{\"error\":\"" + error + "\"}"));
        try (Bank fresh = build(provider(), Duration.seconds(30))) {
            assertThat(fresh.fetchCharge("charge_1").join().getClass().getSimpleName())
                    .isEqualTo(report);
        }
    }

    @Test
    void theBankIsItsAddressHoweverThatIsSpelt() throws Exception {
        assertThat(List.of(
                        identify(providerAt(URI.create("HTTPS://Bank.example/pay/"))),
                        identify(providerAt(URI.create("https://bank.example:443/pay")))))
                .containsOnly(new BankIdentity("http", "https://bank.example:443/pay", BankIdentity.Mode.UNKNOWN));
    }

    private BankAnswer lookUpGiven(String body) {
        standIn.suffer(call -> new Response(200, body.replace('\'', '"')));
        return lookUp(charge);
    }

    private static String entry(String reference, String status) {
        return "{'id':'c','reference':'%s','amount':1999,'currency':'USD','status':'%s'}".formatted(reference, status);
    }

    @Test
    void anEndlessAnswerIsGivenUp() {
        standIn.suffer(call -> new Response(200, "{\"data\":[]}" + " ".repeat(1 << 20)));
        assertThat(lookUp(charge)).isEqualTo(new BankAnswer.Unknown("the answer is too long"));
    }
}
