package dev.payonce.bank.stripe;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.net.http.HttpResponse;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The adapter's tests are only worth something if the stand-in refuses what Stripe's documentation refuses. */
class StripeStandInTest {
    private static final String ORDER = "amount=1999&currency=usd&customer=cus_1&payment_method=pm_good&";

    @ParameterizedTest
    @CsvSource({
        "automatic_payment_methods[enabled]=true, off_session=true&error_on_requires_action=true, error_on_requires_action",
        "'', off_session=true&error_on_requires_action=true, error_on_requires_action",
        "payment_method_types[0]=card, error_on_requires_action=true, succeeded",
        "'', '', return_url",
        "'', return_url=https://shop.example, succeeded",
        "'', off_session=true, succeeded",
        "automatic_payment_methods[enabled]=true&automatic_payment_methods[allow_redirects]=never, '', succeeded",
        "off_session=true, off_session=true, off_session"
    })
    void aPaymentSucceedsOrTheParameterAtFaultIsNamed(String creation, String confirmation, String expected)
            throws Exception {
        try (StripeStandIn stripe = new StripeStandIn()) {
            HttpResponse<String> response = stripe.post("/v1/payment_intents", "a", ORDER + creation);
            if (response.statusCode() == 200) {
                response = stripe.post("/v1/payment_intents/pi_0/confirm", "b", confirmation);
            }
            JsonObject body = new JsonObject(response.body());
            assertThat(
                            response.statusCode() == 400
                                    ? body.getJsonObject("error").getString("param")
                                    : body.getString("status"))
                    .isEqualTo(expected);
        }
    }
}
