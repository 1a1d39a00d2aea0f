package dev.payonce.ops.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.payonce.kafka.LedgerLog;
import dev.payonce.payment.LedgerInput;
import io.dropwizard.jackson.JsonSnakeCase;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.ClientErrorException;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes what an operator asks for, and appends it to the ledger's log. The payment's owner then decides. */
@Path("/operations")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
public record OperationsResource(Cluster cluster, LedgerLog log, InstantSource clock) {
    private static final Logger LOG = LoggerFactory.getLogger(OperationsResource.class);

    /** {@code leg}, if given, is that of the payment as the operator saw it. */
    @JsonSnakeCase
    public record OperationRequest(
            @NotEmpty String orderId,
            @NotNull LedgerInput.Action action,
            @Size(max = 255) @Nullable String note,
            @Nullable Integer leg) {}

    /** Answers with the payment as it was before the operation. */
    @POST
    public Response request(@NotNull @Valid OperationRequest request) {
        String note = noteOf(request);
        String action = PaymentView.codeOf(request.action());
        PaymentView payment = cluster.payment(request.orderId());
        if (payment.refusedActions().containsKey(action)) {
            throw conflict(payment.refusedActions().get(action));
        } else if (!payment.actions().contains(action)) {
            throw conflict("A payment that is %s takes %s, not %s."
                    .formatted(
                            payment.status(),
                            payment.actions().isEmpty() ? "no action" : String.join(" or ", payment.actions()),
                            action));
        } else if (request.leg() != null && request.leg() != payment.leg()) {
            throw conflict("The payment has moved on since you looked at it. Look again.");
        }
        log.append(List.of(new LedgerInput.OperatorRequest(
                payment.orderId(), request.action(), payment.leg(), note, clock.millis())));
        LOG.info("An operator asked for {} on order {}", action, URLEncoder.encode(payment.orderId(), UTF_8));
        return Response.accepted(payment).build();
    }

    private static String noteOf(OperationRequest request) {
        String note = requireNonNullElse(request.note(), "").strip();
        String meaning = switch (request.action()) {
            case CONFIRM_SUCCEEDED -> "the bank's id of the charge or refund";
            case CONFIRM_DECLINED -> "the bank's reason";
            default -> null;
        };
        if (meaning != null && note.isEmpty()) {
            throw new ClientErrorException("note must be " + meaning + ".", 422);
        }
        return meaning == null ? "" : note;
    }

    private static ClientErrorException conflict(String why) {
        return new ClientErrorException(why, Response.Status.CONFLICT);
    }
}
