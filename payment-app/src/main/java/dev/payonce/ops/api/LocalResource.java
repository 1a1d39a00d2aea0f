package dev.payonce.ops.api;

import dev.payonce.ops.metrics.OpenPayment;
import dev.payonce.payment.Payment;
import dev.payonce.payment.PaymentIds;
import dev.payonce.runtime.LedgerView;
import dev.payonce.runtime.PaymentStreams;
import dev.payonce.topology.stage.NoOwnerException;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotEmpty;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** This instance's share of every answer. Other instances call it, and it calls none, so no request can loop. */
@Path("/internal")
@Produces(MediaType.APPLICATION_JSON)
public record LocalResource(PaymentStreams streams, PaymentIds ids, Supplier<InstanceView> describer) {
    /** The owner's word. Without a payment, it has never met the order. */
    public record Found(@Nullable PaymentView payment) {}

    /** The first open payments of {@code partitions}. */
    public record Share(Set<Integer> partitions, List<Open> open) {}

    public record Open(OpenPayment place, PaymentView payment) {}

    @GET
    @Path("/payment")
    public Found find(@QueryParam("order_id") @NotEmpty String orderId) {
        Optional<Payment> payment = streams.ledger().find(orderId);
        if (payment.isEmpty()) {
            // Cut off from Kafka, an instance does not learn that its partitions have gone to another.
            streams.kafkaOutage().ifPresent(outage -> {
                throw new NoOwnerException(outage);
            });
        }
        return new Found(payment.map(found -> PaymentView.of(found, ids)).orElse(null));
    }

    @GET
    @Path("/open-payments")
    public Share open(
            @QueryParam("after") @DefaultValue("") String cursor,
            @QueryParam("opened_before") long openedBefore,
            @QueryParam("limit") @Min(1) @Max(PaymentsResource.MAX_PAGE + 1) int limit) {
        LedgerView ledger = streams.ledger();
        Set<Integer> partitions = ledger.partitions();
        OpenPayment after = Cursor.read(cursor);
        OpenPayment.Oldest oldest = new OpenPayment.Oldest(limit);
        for (int partition : partitions) {
            ledger.scanOpen(partition, due -> {
                OpenPayment place = new OpenPayment(due.since(), due.orderId());
                if (due.since() < openedBefore && place.compareTo(after) > 0) {
                    oldest.accept(place);
                }
            });
        }
        return new Share(
                partitions,
                oldest.inOrder().stream()
                        .flatMap(place ->
                                ledger
                                        .find(place.orderId())
                                        .map(payment -> new Open(place, PaymentView.of(payment, ids)))
                                        .stream())
                        .toList());
    }

    @GET
    @Path("/instance")
    public InstanceView describe() {
        return describer.get();
    }
}
