package dev.payonce.sandbox.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.sandbox.process.Folders;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows providers.md: builds its example into a jar, and hands that to the service's own jar. */
class OwnProviderIT {
    private static final String SERVICE =
            Folders.project().resolve("payment-app/target/payment-app.jar").toString();

    @TempDir
    Path folder;

    @Test
    void theManualsProviderIsFoundInItsOwnJarAndGetsItsSettings() throws Exception {
        Path source = Files.writeString(folder.resolve("AcmeFactory.java"), fromTheManual("java"));
        Path classes = folder.resolve("classes");
        run("javac", "-proc:none", "-cp", SERVICE, "-d", classes.toString(), source.toString());
        Path services = Files.createDirectories(classes.resolve("META-INF/services"));
        Files.writeString(services.resolve("dev.payonce.bank.BankFactory"), "com.acme.AcmeFactory\n");
        String jar = folder.resolve("acme.jar").toString();
        run("jar", "cf", jar, "-C", classes.toString(), ".");

        String withJar = SERVICE + File.pathSeparator + jar;
        assertThat(check(withJar, "m-1")).startsWith("exit 0");
        assertThat(check(withJar, "")).startsWith("exit 1").contains("ACME_MERCHANT");
        assertThat(check(SERVICE, "m-1")).startsWith("exit 1").contains("acme", "stripe");
    }

    private String check(String classPath, String merchant) throws Exception {
        String config = Files.readString(Folders.project().resolve("config.yml"))
                .replaceFirst(
                        "(?m)^  provider:\n(    .*\n)+",
                        Matcher.quoteReplacement(fromTheManual("yaml").replace("bank:\n", "")));
        Path file = Files.writeString(folder.resolve("config.yml"), config);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder command = new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                "dev.payonce.PayOnceApplication",
                "check",
                file.toString());
        command.environment().clear();
        command.environment()
                .putAll(Map.of(
                        "AMOUNT_UNIT",
                        "major",
                        "DEFAULT_CURRENCY",
                        "USD",
                        "CHARGE_FROM",
                        "beginning",
                        "BANK_NAMESPACE",
                        "shop",
                        "ACME_MERCHANT",
                        merchant));
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return "exit " + process.waitFor() + "\n" + output;
    }

    private static String fromTheManual(String language) throws Exception {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Folders.project().resolve("topology-docs/providers.md")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
