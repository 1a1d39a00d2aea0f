package dev.payonce.sandbox.scenario;

import static dev.payonce.sandbox.process.Ports.LOOPBACK;

import dev.payonce.sandbox.kafka.EmbeddedBroker;
import dev.payonce.sandbox.process.Ports;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;

/**
 * A broker with two listeners. The service is told only of the one that asks for TLS and a SCRAM login, and whose
 * certificate comes from a private authority. The shop and the witness use the plain one.
 *
 * @param trustStore holds the authority's certificate and nothing else
 */
record SecuredBroker(EmbeddedBroker plain, String securedAddress, Keytool trustStore) implements AutoCloseable {

    static final String LOGIN_MODULE = "org.apache.kafka.common.security.scram.ScramLoginModule";
    static final ScramMechanism MECHANISM = ScramMechanism.SCRAM_SHA_512;

    static SecuredBroker start(Path folder, String user, String password)
            throws ExecutionException, InterruptedException {
        var keys = new Keytool(folder.resolve("broker.p12"), "changeit");
        var trust = new Keytool(folder.resolve("ca.p12"), "truststore-never-logged");
        String authority = folder.resolve("ca.pem").toString();
        keys.run("-genkeypair", "-alias", "ca", "-keyalg", "EC", "-dname", "CN=Private CA", "-ext", "bc:c");
        keys.run("-genkeypair", "-signer", "ca", "-keyalg", "EC", "-dname", "CN=broker", "-ext", "san=ip:" + LOOPBACK);
        keys.run("-exportcert", "-alias", "ca", "-rfc", "-file", authority);
        keys.run("-delete", "-alias", "ca");
        trust.run("-importcert", "-noprompt", "-file", authority);

        int[] ports = Ports.free(3);
        String secured = LOOPBACK + ":" + ports[1];
        String controller = LOOPBACK + ":" + ports[2];
        String listeners =
                "PLAINTEXT://%s:%d,SASL_SSL://%s,CONTROLLER://%s".formatted(LOOPBACK, ports[0], secured, controller);
        var broker = EmbeddedBroker.start(
                folder.resolve("broker"),
                ports[0],
                Map.ofEntries(
                        Map.entry("listeners", listeners),
                        Map.entry(
                                "listener.security.protocol.map",
                                "PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT"),
                        Map.entry("controller.quorum.voters", "1@" + controller),
                        Map.entry("sasl.enabled.mechanisms", MECHANISM.mechanismName()),
                        Map.entry("listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config", LOGIN_MODULE + " required;"),
                        Map.entry("ssl.keystore.location", keys.file().toString()),
                        Map.entry("ssl.keystore.password", keys.password())));
        try (Admin admin =
                Admin.create(Map.of(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, broker.bootstrapServers()))) {
            var login = new UserScramCredentialUpsertion(user, new ScramCredentialInfo(MECHANISM, 4096), password);
            admin.alterUserScramCredentials(List.of(login)).all().get();
        }
        return new SecuredBroker(broker, secured, trust);
    }

    @Override
    public void close() {
        plain.close();
    }
}
