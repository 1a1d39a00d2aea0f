package dev.payonce.ops.api;

import dev.payonce.ops.metrics.OpenPaymentCounter;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotEmpty;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads payments. */
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public record PaymentsResource(Cluster cluster, OpenPaymentCounter counter) {
    static final int MAX_PAGE = 1000;

    public record PaymentPage(
            List<PaymentView> payments, @Nullable String next) {}

    @GET
    @Path("/payments/{orderId: .+}")
    public PaymentView byPath(@PathParam("orderId") String orderId) {
        return cluster.payment(orderId);
    }

    /** For the ids that no path can carry, such as "..". */
    @GET
    @Path("/payment")
    public PaymentView byQuery(@QueryParam("order_id") @NotEmpty String orderId) {
        return cluster.payment(orderId);
    }

    @GET
    @Path("/open-payments")
    public PaymentPage open(
            @QueryParam("stuck") boolean stuckOnly,
            @QueryParam("after") @DefaultValue("") String cursor,
            @QueryParam("limit") @DefaultValue("100") @Min(1) @Max(MAX_PAGE) int limit) {
        List<LocalResource.Open> oneMore =
                cluster.open(cursor, stuckOnly ? counter.stuckBefore() : Long.MAX_VALUE, limit + 1);
        return new PaymentPage(
                oneMore.stream()
                        .limit(limit)
                        .map(LocalResource.Open::payment)
                        .filter(payment -> payment.openSince() != null)
                        .toList(),
                oneMore.size() > limit ? Cursor.write(oneMore.get(limit - 1).place()) : null);
    }
}
