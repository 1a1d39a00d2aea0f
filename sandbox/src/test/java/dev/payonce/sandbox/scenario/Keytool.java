package dev.payonce.sandbox.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.sandbox.process.ChildProcess;
import java.nio.file.Path;
import java.util.List;

/** The JDK's keytool, at work on one PKCS #12 file. */
record Keytool(Path file, String password) {

    void run(String... arguments) {
        var command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.command().addAll(List.of(arguments));
        command.command().addAll(List.of("-keystore", file.toString(), "-storepass", password));
        var keytool = ChildProcess.start(command, file.resolveSibling("keytool.log"));
        assertThat(keytool.awaitExit()).as(keytool::log).isZero();
    }
}
