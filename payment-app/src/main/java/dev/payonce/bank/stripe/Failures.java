package dev.payonce.bank.stripe;

import com.stripe.model.StripeError;
import com.stripe.net.StripeResponse;
import dev.payonce.bank.RetryAfter;
import dev.payonce.payment.BankAnswer;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Stripe's errors. Only codes are kept: a message can quote the API key, or the payer. */
final class Failures {
    /** Codes about the account, the key or the form of our requests. The codes are at https://docs.stripe.com/error-codes */
    private static final Set<String> OUR_SET_UP = Set.of(
            "account_invalid",
            "api_key_expired",
            "balance_insufficient",
            "charge_exceeds_source_limit",
            "livemode_mismatch",
            "parameter_missing",
            "parameter_unknown",
            "parameters_exclusive",
            "payment_intent_invalid_parameter",
            "payment_method_unactivated",
            "platform_api_key_expired",
            "rate_limit",
            "secret_key_required",
            "sepa_unsupported_account",
            "testmode_charges_only",
            "tls_version_unsupported");

    /** Codes about one payment or its payer, beside those of the type {@code card_error}. */
    private static final Set<String> THE_PAYMENT = Set.of(
            "amount_too_large",
            "amount_too_small",
            "bank_account_unusable",
            "bank_account_unverified",
            "payment_intent_authentication_failure",
            "payment_intent_payment_attempt_failed",
            "payment_intent_unexpected_state",
            "payment_method_unexpected_state");

    private static final Set<String> FROM_THE_ORDER =
            Set.of("amount", "currency", "customer", "payment_intent", "payment_method", "metadata[order_id]");

    private Failures() {}

    static BankAnswer read(boolean ofSend, @Nullable StripeResponse response, @Nullable StripeError error) {
        if (response == null || response.code() < 400) {
            return new BankAnswer.Unknown("an answer that makes no sense");
        }
        int status = response.code();
        if (ofSend) {
            if (status == 409) {
                return new BankAnswer.KeyInUse();
            } else if (error != null && "idempotency_error".equals(error.getType())) {
                return new BankAnswer.KeyConflict();
            } else if (error != null && mayBeAboutTheOrder(status, error)) {
                return new BankAnswer.Refused(reason(error));
            } else if (Boolean.parseBoolean(header(response, "Idempotent-Replayed"))) {
                return new BankAnswer.ErrorReplayed();
            }
        }
        return switch (status) {
            case 429 -> RetryAfter.of(header(response, "Retry-After"));
            case 400, 401, 403, 404 ->
                new BankAnswer.NotExecuted("HTTP " + status
                        + (error == null
                                ? ": check BANK_URL"
                                : " " + reason(error)
                                        + ": check the Stripe account, and BANK_TOKEN with its mode and permissions"));
            default -> new BankAnswer.Unknown("HTTP " + status);
        };
    }

    /** Whether this order is plainly at fault, rather than every order that we might send. */
    static boolean isAboutTheOrder(int status, StripeError error) {
        return mayBeAboutTheOrder(status, error)
                && ("card_error".equals(error.getType())
                        || isAmong(THE_PAYMENT, error.getCode())
                        || isAmong(FROM_THE_ORDER, error.getParam()));
    }

    /** An error that says neither is a refusal too, and what Stripe makes of other orders then decides. */
    private static boolean mayBeAboutTheOrder(int status, StripeError error) {
        boolean missing =
                status == 404 && ("customer".equals(error.getParam()) || "payment_method".equals(error.getParam()));
        return (status == 400 || status == 402 || missing) && !isAboutOurSetUp(error);
    }

    static boolean isAboutOurSetUp(StripeError error) {
        boolean ourParameter = error.getCode() == null
                && error.getParam() != null
                && !FROM_THE_ORDER.contains(error.getParam())
                && !"card_error".equals(error.getType());
        return ourParameter || isAmong(OUR_SET_UP, error.getCode()) || isOfTheOtherMode(error);
    }

    static boolean isMissing(@Nullable StripeError error) {
        return error != null && "resource_missing".equals(error.getCode()) && !isOfTheOtherMode(error);
    }

    static boolean isUnknownCustomer(StripeError error) {
        return isMissing(error) && "customer".equals(error.getParam());
    }

    static String reason(StripeError error) {
        if ("resource_missing".equals(error.getCode()) && error.getParam() != null) {
            return "no_such_" + error.getParam();
        }
        String invalid = error.getParam() == null ? null : "invalid_" + error.getParam();
        return Stream.of(error.getDeclineCode(), error.getCode(), invalid, error.getType())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("refused");
    }

    /** A test key that meets a live customer would fail every order. Only the message tells it from a wrong id. */
    private static boolean isOfTheOtherMode(StripeError error) {
        return String.valueOf(error.getMessage()).contains("a similar object exists in");
    }

    private static boolean isAmong(Set<String> names, @Nullable String name) {
        return name != null && names.contains(name);
    }

    private static @Nullable String header(StripeResponse response, String name) {
        return response.headers().firstValue(name).orElse(null);
    }
}
