package dev.payonce.sandbox.scenario;

import dev.payonce.sandbox.bank.Listener;
import java.nio.file.Path;

/** A key for a server on loopback, and its certificate as PEM for the client to trust. */
record SelfSigned(Listener.KeyStore keyStore, Path certificate) {

    static SelfSigned in(Path folder) {
        var keys = new Keytool(folder.resolve("bank.p12"), "changeit");
        Path certificate = folder.resolve("bank.pem");
        keys.run("-genkeypair", "-keyalg", "EC", "-dname", "CN=bank", "-ext", "san=ip:127.0.0.1");
        keys.run("-exportcert", "-rfc", "-file", certificate.toString());
        return new SelfSigned(new Listener.KeyStore(keys.file(), keys.password()), certificate);
    }
}
