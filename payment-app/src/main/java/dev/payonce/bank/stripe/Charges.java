package dev.payonce.bank.stripe;

import com.google.common.base.Ascii;
import com.stripe.exception.CardException;
import com.stripe.exception.InvalidRequestException;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.model.StripeError;
import com.stripe.param.PaymentIntentCancelParams;
import com.stripe.param.PaymentIntentCancelParams.CancellationReason;
import com.stripe.param.PaymentIntentConfirmParams;
import com.stripe.param.PaymentIntentCreateParams;
import com.stripe.param.PaymentIntentCreateParams.AutomaticPaymentMethods;
import com.stripe.param.PaymentIntentListParams;
import com.stripe.service.PaymentIntentService;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankAnswer.Entry;
import dev.payonce.payment.BankAnswer.Standing;
import dev.payonce.payment.BankCall;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One order's PaymentIntents.
 *
 * <p>Stripe may complete a request hours after answering it with a 500, so an empty list would prove nothing about a
 * request that both creates and charges. An intent is therefore created first, which moves no money, and confirmed
 * second. Whatever can still charge is then on the list, and is cancelled before it is reported as declined or absent.
 */
record Charges(Session session, BankCall.Charge charge) {
    private static final int LONGEST_METADATA = 500;
    private static final Set<String> UNCHARGED = Set.of("requires_confirmation", "requires_payment_method");
    private static final String UNEXPECTED_STATE = "payment_intent_unexpected_state";

    /**
     * Stripe may hold {@code -confirm} with the other parameters that 0.1.0 sent, and would refuse these under it. Two
     * keys cannot charge twice, because they confirm the same intent.
     */
    private static final String CONFIRMATION_KEY_SUFFIX = "-confirm2";

    BankAnswer send(String key) throws StripeException {
        Optional<String> objection = objection();
        if (objection.isPresent()) {
            return new BankAnswer.Refused(objection.get());
        }
        PaymentIntent created = intents().create(creation(), session.options(key));
        // The intent that this key stands for has been cancelled unconfirmed, so the key can do nothing more.
        return confirm(created.getId(), key + CONFIRMATION_KEY_SUFFIX)
                .map(BankAnswer.class::cast)
                .orElseGet(BankAnswer.ErrorReplayed::new);
    }

    BankAnswer lookUp() throws StripeException {
        // Stripe lists intents only by customer, and no request is ever made for an order without one. This answer
        // says nothing of a charge made under the same reference for an order that did name a customer.
        if (charge.payer().customerId() == null) {
            return new BankAnswer.Found(List.of());
        }
        try {
            return session.<PaymentIntent>find(
                    charge.reference(),
                    last -> intents().list(page(last), session.options(null)),
                    intent -> settle(intent, null));
        } catch (InvalidRequestException e) {
            if (Failures.isUnknownCustomer(e.getStripeError())) {
                return new BankAnswer.Found(List.of());
            }
            throw e;
        }
    }

    /** Why no request is ever made for this order. */
    private Optional<String> objection() {
        if (charge.payer().customerId() == null) {
            return Optional.of("no_customer_id");
        } else if (charge.payer().paymentMethod() == null) {
            return Optional.of("no_payment_method");
        }
        return Amounts.objection(charge.amount());
    }

    /** Automatic payment methods forbid {@code error_on_requires_action}, so {@link #settle} ends such an intent. */
    private Optional<Entry> confirm(String id, String key) throws StripeException {
        PaymentIntentConfirmParams offSession =
                PaymentIntentConfirmParams.builder().setOffSession(true).build();
        PaymentIntent confirmed;
        try {
            confirmed = intents().confirm(id, offSession, session.options(key));
        } catch (CardException | InvalidRequestException e) {
            if (!Failures.isAboutTheOrder(e.getStatusCode(), e.getStripeError())) {
                throw e;
            }
            // An intent that somebody else has confirmed or cancelled gives its own reason.
            String refusal = UNEXPECTED_STATE.equals(e.getCode()) ? null : Failures.reason(e.getStripeError());
            return settle(intentIn(e, id), refusal);
        }
        return settle(confirmed, null);
    }

    /** Empty for an intent that was never confirmed, and now never will be. */
    private Optional<Entry> settle(PaymentIntent intent, @Nullable String refusal) throws StripeException {
        StripeError error = intent.getLastPaymentError();
        if (error != null && Failures.isAboutOurSetUp(error) && UNCHARGED.contains(intent.getStatus())) {
            return entryOf(cancel(intent, CancellationReason.ABANDONED), null);
        }
        String reason = error == null ? refusal : Failures.reason(error);
        return switch (intent.getStatus()) {
            case "requires_confirmation" ->
                entryOf(cancel(intent, reason == null ? CancellationReason.ABANDONED : null), reason);
            case "requires_action" -> entryOf(cancel(intent, null), "authentication_required");
            case "requires_payment_method" -> entryOf(cancel(intent, null), reason);
            default -> entryOf(intent, reason);
        };
    }

    /** Gives the intent as it stands afterwards: a confirmation may have come first. */
    private PaymentIntent cancel(PaymentIntent intent, @Nullable CancellationReason why) throws StripeException {
        PaymentIntentCancelParams params =
                PaymentIntentCancelParams.builder().setCancellationReason(why).build();
        try {
            return intents().cancel(intent.getId(), params, session.options(null));
        } catch (StripeException e) {
            if (UNEXPECTED_STATE.equals(e.getCode())) {
                return intentIn(e, intent.getId());
            }
            throw e;
        }
    }

    private PaymentIntent intentIn(StripeException failure, String id) throws StripeException {
        StripeError error = failure.getStripeError();
        return error.getPaymentIntent() != null
                ? error.getPaymentIntent()
                : intents().retrieve(id, session.options(null));
    }

    static Standing standingOf(PaymentIntent intent) {
        return switch (intent.getStatus()) {
            case "succeeded" -> Standing.SUCCEEDED;
            case "canceled" -> Standing.DECLINED;
            default -> Standing.PENDING;
        };
    }

    private static Optional<Entry> entryOf(PaymentIntent intent, @Nullable String reason) {
        Standing standing = standingOf(intent);
        boolean declined = standing == Standing.DECLINED;
        if (declined && intent.getLatestCharge() == null && "abandoned".equals(intent.getCancellationReason())) {
            return Optional.empty();
        }
        return Optional.of(Amounts.entry(
                intent.getId(),
                intent.getAmount(),
                intent.getCurrency(),
                standing,
                declined ? Objects.requireNonNullElse(reason, "canceled") : null));
    }

    /** These parameters must never change for a key. The payment method goes here, so a decline detaches it for good. */
    private PaymentIntentCreateParams creation() {
        return PaymentIntentCreateParams.builder()
                .setAmount(Amounts.toStripe(charge.amount()))
                .setCurrency(charge.amount().currencyCode().toLowerCase(Locale.ROOT))
                .setCustomer(charge.payer().customerId())
                .setPaymentMethod(charge.payer().paymentMethod())
                .setAutomaticPaymentMethods(AutomaticPaymentMethods.builder()
                        .setEnabled(true)
                        .setAllowRedirects(AutomaticPaymentMethods.AllowRedirects.NEVER)
                        .build())
                .putMetadata(Session.REFERENCE, charge.reference())
                .putMetadata("order_id", Ascii.truncate(charge.orderId(), LONGEST_METADATA, "…"))
                .build();
    }

    private PaymentIntentListParams page(@Nullable String last) {
        return PaymentIntentListParams.builder()
                .setCustomer(charge.payer().customerId())
                .setLimit(Session.PAGE_SIZE)
                .setStartingAfter(last)
                .build();
    }

    private PaymentIntentService intents() {
        return session.api().paymentIntents();
    }
}
