package dev.payonce.sandbox.process;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;

/** Programs that Maven cannot fetch, and the scripts that install them. */
public enum Tools {
    CONFLUENT_PYTHON("confluent-client/bin/python", "confluent-client.sh"),
    MYSQLD("mysql-9.6.0/bin/mysqld", "mysql.sh"),
    OPENSEARCH("opensearch-2.19.1/libexec/opensearch/bin/opensearch", "opensearch.sh"),
    RABBITMQ("rabbitmq-4.2.5/bin/rabbitmq-server", "rabbitmq.sh"),
    PROMTOOL("promtool/usr/bin/promtool", "promtool.sh");

    private final String location;
    private final String installer;

    Tools(String location, String installer) {
        this.location = location;
        this.installer = installer;
    }

    /** Fails, naming the installer, if the program is not there. */
    public Path path() {
        return installed(location, Files::isExecutable, installer);
    }

    /** A file of an earlier release of the service. Fails in the same way. */
    public static Path released(String commit, String file) {
        return installed("payonce-" + commit + "/" + file, Files::isRegularFile, "releases.sh");
    }

    private static Path installed(String location, Predicate<Path> usable, String installer) {
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        Path file = Path.of(System.getenv().getOrDefault("PAYONCE_TOOLS", home + "/.cache/payonce-tools"), location);
        if (!usable.test(file)) {
            throw new IllegalStateException("%s is missing. Run .ci/install.d/%s first.".formatted(file, installer));
        }
        return file;
    }
}
