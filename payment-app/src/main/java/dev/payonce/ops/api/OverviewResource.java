package dev.payonce.ops.api;

import dev.payonce.kafka.KafkaSettings;
import dev.payonce.ops.metrics.BankWatch;
import dev.payonce.ops.metrics.OpenPaymentCounter;
import io.dropwizard.jackson.JsonSnakeCase;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the console's front page shows. It scans nothing, and answers even while instances do not. */
@Path("/overview")
@Produces(MediaType.APPLICATION_JSON)
public record OverviewResource(
        Cluster cluster, KafkaSettings kafka, OpenPaymentCounter counter, Access access, InstantSource clock) {
    @JsonSnakeCase
    public record Overview(
            long now,
            String applicationId,
            String ordersTopic,
            String sagaTopic,
            String deadLetterTopic,
            int partitions,
            long stuckAfterSeconds,
            boolean changesAllowed,
            Map<String, Long> lag,
            List<Long> latencyBoundsMillis,
            List<InstanceView> instances,
            List<String> unreachable) {}

    @GET
    public Overview overview() {
        List<String> unreachable = new ArrayList<>();
        List<InstanceView> instances = cluster.instances(unreachable::add);
        return new Overview(
                clock.millis(),
                kafka.applicationId(),
                String.join(",", kafka.ordersTopics()),
                kafka.sagaTopic(),
                kafka.deadLetterTopic(),
                kafka.partitions(),
                counter.stuckAfter().toSeconds(),
                access.allowsChanges(),
                cluster.streams().lag(),
                BankWatch.boundsMillis(),
                instances,
                unreachable);
    }
}
