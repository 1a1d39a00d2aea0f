package dev.payonce.sandbox.scenario;

import dev.payonce.sandbox.process.Folders;
import dev.payonce.sandbox.process.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The two files that a user deploys. */
record Release(Path jar, Path config) {

    static final Release TODAY = new Release(
            Folders.project().resolve("payment-app/target/payment-app.jar"),
            Folders.project().resolve("config.yml"));

    /** The commits that were released. */
    static List<String> earlier() throws IOException {
        return Files.readAllLines(Folders.project().resolve(".ci/releases.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.strip().split("\\s", 2)[0])
                .toList();
    }

    static Release of(String commit) {
        return new Release(Tools.released(commit, "payment-app.jar"), Tools.released(commit, "config.yml"));
    }
}
