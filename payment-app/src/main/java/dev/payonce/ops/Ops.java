package dev.payonce.ops;

import com.codahale.metrics.health.HealthCheckRegistry;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.LedgerLog;
import dev.payonce.ops.api.Access;
import dev.payonce.ops.api.AccessFilter;
import dev.payonce.ops.api.Cluster;
import dev.payonce.ops.api.DeadLettersResource;
import dev.payonce.ops.api.Describer;
import dev.payonce.ops.api.LocalResource;
import dev.payonce.ops.api.OperationsResource;
import dev.payonce.ops.api.OverviewResource;
import dev.payonce.ops.api.PaymentsResource;
import dev.payonce.ops.api.Peers;
import dev.payonce.ops.api.Unavailable;
import dev.payonce.ops.console.ConsoleResource;
import dev.payonce.ops.health.InputCheck;
import dev.payonce.ops.health.LivenessCheck;
import dev.payonce.ops.health.OutageCheck;
import dev.payonce.ops.health.ProcessingCheck;
import dev.payonce.ops.metrics.BankWatch;
import dev.payonce.ops.metrics.ExternalOrderCounter;
import dev.payonce.ops.metrics.Gauges;
import dev.payonce.ops.metrics.OpenPaymentCounter;
import dev.payonce.ops.metrics.PrometheusServlet;
import dev.payonce.ops.metrics.Trend;
import dev.payonce.payment.PaymentIds;
import dev.payonce.registry.SchemaRegistry;
import dev.payonce.runtime.PaymentStreams;
import dev.payonce.topology.PaymentTopology;
import dev.payonce.topology.stage.NoOwnerException;
import io.dropwizard.core.setup.Environment;
import io.dropwizard.jetty.HttpConnectorFactory;
import io.dropwizard.jetty.HttpsConnectorFactory;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import jakarta.servlet.DispatcherType;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.UriCompliance;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adds health, metrics, the API and the console to the service. */
public record Ops(
        OpsSettings settings,
        KafkaSettings kafka,
        PaymentIds ids,
        PaymentStreams streams,
        PaymentTopology.Parts parts,
        BankWatch bank,
        SchemaRegistry schemas) {
    private static final Logger LOG = LoggerFactory.getLogger(Ops.class);
    private static final List<String> CHECKS =
            List.of("alive", "processing", "kafka", "input", "ledger", "topics", "bank", "schema-registry");

    /** An order id may hold a slash, a percent sign, a backslash or a control character. Jetty refuses all else as usual. */
    static final UriCompliance ORDER_IDS_IN_PATHS = UriCompliance.DEFAULT.with(
            "ORDER_IDS",
            UriCompliance.Violation.AMBIGUOUS_PATH_SEPARATOR,
            UriCompliance.Violation.AMBIGUOUS_EMPTY_SEGMENT,
            UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING,
            UriCompliance.Violation.SUSPICIOUS_PATH_CHARACTERS);

    /** Other instances call this one at the first of the {@code connectors}. */
    public void install(Environment environment, PrometheusRegistry metrics, List<HttpConnectorFactory> connectors) {
        OpenPaymentCounter counter =
                new OpenPaymentCounter(settings.stuckAfter().toJavaDuration(), parts.clock());
        ExternalOrderCounter external = new ExternalOrderCounter(parts.clock());
        Trend trend = new Trend(parts.meters(), bank, parts.clock());
        HealthCheckRegistry checks = environment.healthChecks();
        Access access = new Access(settings.apiToken(), streams::clusterKey);
        Describer describer = new Describer(
                streams,
                parts,
                ids,
                counter,
                external,
                trend,
                () -> CHECKS.stream().map(checks::runHealthCheck).toList());

        InputCheck input = new InputCheck(
                InputCheck.settingAside(parts.chargeFrom(), parts.clock()),
                InputCheck.gaps(streams::gaps),
                InputCheck.held(streams::heldPartitions),
                InputCheck.unread(streams::unreadPartitions),
                InputCheck.noneOurs(parts.meters().drought()),
                new InputCheck.Reason("missing_topic", streams::missingTopics));

        addHealth(checks, counter, input);
        new Gauges(metrics)
                .of(counter)
                .of(external)
                .of(parts.dispatcher())
                .of(streams)
                .of(checks, CHECKS)
                .of(input)
                .ofJvm();
        environment
                .admin()
                .addServlet("prometheus", new PrometheusServlet(metrics))
                .addMapping("/prometheus");
        guard(environment, access);
        allowAnyOrderIdInPaths(environment, connectors);
        Peers peers = new Peers(
                connectors.get(0) instanceof HttpsConnectorFactory ? "https" : "http",
                access,
                environment.getObjectMapper());
        addApi(
                environment,
                new Cluster(streams, new LocalResource(streams, ids, describer), peers, kafka.partitions()),
                counter,
                access);

        every(environment, "cluster", Duration.ofSeconds(3), streams::probeKafka);
        every(environment, "gaps", Duration.ofSeconds(3), streams::reviewGaps);
        every(environment, "binding", Duration.ofSeconds(1), streams::verifyBinding);
        every(environment, "topics", Duration.ofSeconds(5), streams::auditTopics);
        every(environment, "open-payments", Duration.ofSeconds(1), () -> counter.refresh(streams.ledger()));
        every(
                environment,
                "breaker",
                Duration.ofMillis(500),
                () -> bank.follow(parts.dispatcher().breakerState()));
        every(environment, "external-orders", Duration.ofSeconds(1), () -> external.refresh(streams.ledger()));
        every(environment, "trend", Trend.PERIOD, trend::sample);
    }

    private void addHealth(HealthCheckRegistry checks, OpenPaymentCounter counter, InputCheck input) {
        checks.register("alive", new LivenessCheck(streams::status, streams::kafkaOutage));
        checks.register("processing", new ProcessingCheck(streams::status));
        checks.register("kafka", OutageCheck.vital(streams::kafkaOutage));
        checks.register("input", input);
        checks.register("ledger", OutageCheck.tolerated(streams::ledgerDoubt));
        checks.register("topics", OutageCheck.tolerated(streams::unsafeTopics));
        checks.register(
                "bank",
                OutageCheck.tolerated(() -> bank.outage(parts.dispatcher().breakerState())
                        .map(why -> why + ". Payments that wait: "
                                + counter.latest().open())));
        checks.register(
                "schema-registry",
                OutageCheck.tolerated(() -> schemas.outage()
                        .map(why ->
                                why + ". Records that wait: " + counter.latest().parked())));
    }

    private static void guard(Environment environment, Access access) {
        ObjectMapper json = environment.getObjectMapper();
        EnumSet<DispatcherType> requests = EnumSet.of(DispatcherType.REQUEST);
        environment
                .servlets()
                .addFilter("access", new AccessFilter(access, ConsoleResource.PATHS + "|/health-check", json))
                .addMappingForUrlPatterns(requests, false, "/*");
        environment
                .admin()
                .addFilter("access", new AccessFilter(access, "/healthcheck|/prometheus|/ping", json))
                .addMappingForUrlPatterns(requests, false, "/*");
    }

    /** Jetty refuses %2F and the like, lest they slip past a rule about paths. Ours refuses all that it does not know. */
    private static void allowAnyOrderIdInPaths(Environment environment, List<HttpConnectorFactory> connectors) {
        connectors.forEach(connector -> connector.setUriCompliance(ORDER_IDS_IN_PATHS));
        environment.getApplicationContext().getServletHandler().setDecodeAmbiguousURIs(true);
    }

    private void addApi(Environment environment, Cluster cluster, OpenPaymentCounter counter, Access access) {
        List.of(
                        cluster.local(),
                        new PaymentsResource(cluster, counter),
                        new OperationsResource(cluster, new LedgerLog(kafka), parts.clock()),
                        new OverviewResource(cluster, kafka, counter, access, parts.clock()),
                        new DeadLettersResource(kafka),
                        new ConsoleResource(),
                        new Unavailable.Owner(),
                        new Unavailable.Kafka())
                .forEach(environment.jersey()::register);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A round handles its own failure.
    private static void every(Environment environment, String name, Duration period, Runnable round) {
        Runnable guarded = () -> {
            try {
                round.run();
            } catch (NoOwnerException untilNextRound) {
                LOG.debug("No {} this round: {}", name, untilNextRound.getMessage());
            } catch (RuntimeException e) {
                LOG.warn("The {} watch failed, and goes on", name, e);
            }
        };
        environment
                .lifecycle()
                .scheduledExecutorService("payonce-" + name, true)
                .shutdownTime(io.dropwizard.util.Duration.milliseconds(1))
                .build()
                .scheduleWithFixedDelay(guarded, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    }
}
