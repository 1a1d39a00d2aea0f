package dev.payonce.ops.api;

import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Money;
import dev.payonce.payment.Payment;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.State;
import dev.payonce.payment.Transfer;
import io.dropwizard.jackson.JsonSnakeCase;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A payment as the API shows it. The payer is left out, since a payment method is a token that moves money.
 *
 * @param amount in minor units; {@code amountDecimal} is the same in major units
 * @param leg the transfer that an action would apply to
 * @param refusedActions those that would apply but are refused, each with its reason
 */
@JsonSnakeCase
public record PaymentView(
        String orderId,
        String status,
        @Nullable Long amount,
        @Nullable String amountDecimal,
        @Nullable String currency,
        @Nullable String chargeId,
        @Nullable String refundId,
        @Nullable String reference,
        @Nullable String openSince,
        @Nullable String nextCallAt,
        int leg,
        List<String> actions,
        Map<String, String> refusedActions,
        List<StepView> history) {

    public record StepView(
            String at, String event, @Nullable String note) {}

    static PaymentView of(Payment payment, PaymentIds ids) {
        State state = payment.state();
        Money money = state.order() == null ? null : state.order().amount();
        Optional<Transfer> open = payment.transfer();
        int leg = state instanceof State.RefundFailed failed
                ? failed.leg()
                : open.map(Transfer::leg).orElse(Transfer.CHARGE);
        boolean atBank = open.isPresent() || payment.chargeId().isPresent();
        List<String> actions = new ArrayList<>();
        Map<String, String> refused = new TreeMap<>();
        for (LedgerInput.Action action : LedgerInput.Action.values()) {
            var request = new LedgerInput.OperatorRequest(payment.orderId(), action, leg, "", 0);
            if (request.appliesTo(state)) {
                request.objectionIn(state)
                        .ifPresentOrElse(why -> refused.put(codeOf(action), why), () -> actions.add(codeOf(action)));
            }
        }
        return new PaymentView(
                payment.orderId(),
                payment.status().code(),
                money == null ? null : money.minor(),
                money == null ? null : money.major().toPlainString(),
                money == null ? null : money.currencyCode(),
                payment.chargeId().orElse(null),
                state instanceof State.Refunded refunded ? refunded.refundId() : null,
                atBank ? ids.reference(payment.orderId(), leg) : null,
                payment.openSince().isPresent() ? time(payment.openSince().getAsLong()) : null,
                open.map(transfer -> time(transfer.retry().dueAt())).orElse(null),
                leg,
                actions,
                refused,
                payment.history().stream()
                        .map(step -> new StepView(time(step.at()), step.kind().code(), step.note()))
                        .toList());
    }

    static String codeOf(LedgerInput.Action action) {
        return action.name().toLowerCase(Locale.ROOT);
    }

    private static String time(long epochMillis) {
        return Instant.ofEpochMilli(epochMillis).toString();
    }
}
