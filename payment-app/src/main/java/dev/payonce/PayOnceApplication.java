package dev.payonce;

import com.google.common.base.Throwables;
import dev.payonce.bank.Bank;
import dev.payonce.bank.BankSettings;
import dev.payonce.bank.Dispatcher;
import dev.payonce.cli.DeadLettersCommand;
import dev.payonce.cli.ExternalCommand;
import dev.payonce.cli.GapsCommand;
import dev.payonce.cli.ImportCommand;
import dev.payonce.cli.InitCommand;
import dev.payonce.cli.InspectCommand;
import dev.payonce.cli.PinCommand;
import dev.payonce.cli.ReconcileCommand;
import dev.payonce.cli.RecoverCommand;
import dev.payonce.cli.RereadCommand;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.ops.Ops;
import dev.payonce.ops.metrics.BankWatch;
import dev.payonce.ops.pipeline.PipelineWatch;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.PaymentMachine;
import dev.payonce.registry.SchemaRegistry;
import dev.payonce.runtime.InputDigest;
import dev.payonce.runtime.PaymentStreams;
import dev.payonce.runtime.SettingsToPin;
import dev.payonce.saga.OutcomeEncoder;
import dev.payonce.topology.PaymentTopology;
import dev.payonce.topology.commands.BrokerReplyTopics;
import dev.payonce.topology.commands.CommandChannel;
import dev.payonce.topology.stage.Meters;
import io.dropwizard.core.Application;
import io.dropwizard.core.server.DefaultServerFactory;
import io.dropwizard.core.setup.Bootstrap;
import io.dropwizard.core.setup.Environment;
import io.dropwizard.jetty.HttpConnectorFactory;
import io.dropwizard.lifecycle.AutoCloseableManager;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.net.BindException;
import java.time.InstantSource;
import java.util.List;

/** Wires the service together. */
public final class PayOnceApplication extends Application<PayOnceConfiguration> {
    public static void main(String[] args) throws Exception {
        new PayOnceApplication().run(args);
    }

    @Override
    public String getName() {
        return "PayOnce";
    }

    @Override
    public void initialize(Bootstrap<PayOnceConfiguration> bootstrap) {
        bootstrap.addCommand(new InitCommand());
        bootstrap.addCommand(new InspectCommand());
        bootstrap.addCommand(new DeadLettersCommand());
        bootstrap.addCommand(new RereadCommand());
        bootstrap.addCommand(new GapsCommand());
        bootstrap.addCommand(new ReconcileCommand());
        bootstrap.addCommand(new ImportCommand());
        bootstrap.addCommand(new ExternalCommand());
        bootstrap.addCommand(new PinCommand());
        bootstrap.addCommand(new RecoverCommand());
        bootstrap.setConfigurationFactoryFactory((type, validator, mapper, prefix) ->
                new EnvironmentConfigurationFactory<>(type, validator, mapper, prefix, System.getenv()));
    }

    @Override
    public void run(PayOnceConfiguration config, Environment environment) {
        InstantSource clock = InstantSource.system();
        PrometheusRegistry metrics = new PrometheusRegistry();
        KafkaSettings kafka = config.kafka;
        BankSettings bankSettings = config.bank;
        PaymentIds ids = new PaymentIds(bankSettings.namespace());

        SchemaRegistry registry = new SchemaRegistry(config.schemaRegistry);
        Bank bank = bankSettings.provider().build(bankSettings);
        BankWatch bankWatch = new BankWatch(metrics, clock);
        Dispatcher dispatcher = new Dispatcher(bank, bankSettings.budget(kafka.partitions()), clock, bankWatch);
        BrokerReplyTopics replyTopics = new BrokerReplyTopics(kafka);
        PaymentTopology.Parts parts = new PaymentTopology.Parts(
                new OutboxDecoder(
                        config.input, registry, bankSettings.provider().needsPayer()),
                config.chargeFrom.withPatience(config.ops.stuckAfter().toJavaDuration()),
                new PaymentMachine(ids, bankSettings.terms()),
                dispatcher,
                OutcomeEncoder.create(config.saga, registry, kafka.sagaTopic()),
                new Meters(metrics),
                clock,
                CommandChannel.of(config.eventuate, replyTopics));
        PaymentStreams streams = new PaymentStreams(
                kafka, parts, instance(config, bank), PayOnceApplication::exit, PayOnceApplication::halt);

        environment.lifecycle().manage(new AutoCloseableManager(registry));
        environment.lifecycle().manage(new AutoCloseableManager(bank));
        environment.lifecycle().manage(new AutoCloseableManager(replyTopics));
        environment.lifecycle().manage(streams);
        PipelineWatch.install(config.pipeline, environment, metrics);
        new Ops(config.ops, kafka, ids, streams, parts, bankWatch, registry)
                .install(environment, metrics, connectors(config));
    }

    @Override
    protected void onFatalError(Throwable failure) {
        if (Throwables.getRootCause(failure) instanceof BindException) {
            exit(failure.getMessage() + ". Set HTTP_PORT and ADMIN_PORT to ports that are free.");
        }
        super.onFatalError(failure);
    }

    private static PaymentStreams.Instance instance(PayOnceConfiguration config, Bank bank) {
        HttpConnectorFactory connector = connectors(config).get(0);
        int port = connector.getPort();
        return new PaymentStreams.Instance(
                new SettingsToPin(config.chargeFrom, config.input, config.bank),
                bank,
                InputDigest.of(config.input, config.chargeFrom),
                config.kafka.stateDirFor(port),
                config.ops.host(connector.getBindHost()),
                port);
    }

    private static List<HttpConnectorFactory> connectors(PayOnceConfiguration config) {
        return ((DefaultServerFactory) config.getServerFactory())
                .getApplicationConnectors().stream()
                        .map(HttpConnectorFactory.class::cast)
                        .toList();
    }

    @SuppressWarnings("SystemExitOutsideMain")
    private static void exit(String why) {
        System.err.println("PayOnce cannot start: " + why);
        System.exit(1);
    }

    /** An orderly stop would go on charging while it lasts. A crash loses nothing. */
    private static void halt(String why) {
        System.err.println("PayOnce must stop: " + why);
        Runtime.getRuntime().halt(1);
    }
}
