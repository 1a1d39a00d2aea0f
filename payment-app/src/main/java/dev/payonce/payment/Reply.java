package dev.payonce.payment;

import org.jspecify.annotations.Nullable;

/**
 * The answer to a request.
 *
 * @param orderId absent if the command could not be read
 */
public record Reply(
        ReplyRequest request,
        Outcome.Type type,
        @Nullable String orderId,
        @Nullable Money amount,
        @Nullable String chargeId,
        @Nullable String reason) {

    /** Says that this command has moved no money, and never will. */
    static Reply refusing(ReplyRequest request, @Nullable String orderId, Refusal.Reason reason) {
        Outcome.Type type =
                request.kind() == ReplyRequest.Kind.CHARGE ? Outcome.Type.PAYMENT_FAILED : Outcome.Type.REFUND_FAILED;
        return new Reply(request, type, orderId, null, null, reason.code());
    }

    /** Whether things are as the command asked: paid for a charge, and no money held for a cancellation. */
    public boolean isSuccess() {
        return request.kind() == ReplyRequest.Kind.CHARGE
                ? type == Outcome.Type.PAYMENT_COMPLETED
                : type == Outcome.Type.PAYMENT_CANCELLED || type == Outcome.Type.PAYMENT_REFUNDED;
    }
}
