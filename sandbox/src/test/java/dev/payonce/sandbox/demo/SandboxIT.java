package dev.payonce.sandbox.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.payonce.sandbox.process.ChildProcess;
import dev.payonce.sandbox.process.Folders;
import dev.payonce.sandbox.process.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code sandbox/run}, as a user meets it. */
class SandboxIT {

    private final Map<Port, Integer> ports = Port.anyFree();

    @TempDir
    Path folder;

    @Test
    void balancesItsBooksThenTakesAnOrderByHandAndLeavesNothingBehind() throws Exception {
        try (ChildProcess run = run("--orders", "300")) {
            run.awaitUntil("done with its tally", () -> run.log().contains("Ctrl-C stops everything"));
            assertThat(run.log())
                    .contains("kill -9 PayOnce", "The books balance.")
                    .containsPattern("Dead threads +0 ")
                    .containsPattern("Orders +300 .*confirmed.*declined.*refunded")
                    .contains("http://localhost:" + ports.get(Port.HTTP_PORT) + "/\n");

            assertThat(shop("POST", "/orders", "{\"total\": 1.5}")).contains("Send a whole total");
            assertThat(shop("POST", "/orders", "{\"total\": 500000}")).contains("\"id\":301", "pending");
            awaitOrder("confirmed");
            shop("DELETE", "/orders/301", "");
            awaitOrder("refunded");

            List<ProcessHandle> children = run.handle().descendants().toList();
            run.terminate();
            await().atMost(Duration.ofSeconds(30)).until(() -> children.stream().noneMatch(ProcessHandle::isAlive));
            assertThat(ports.values()).allMatch(Ports::isFree);
        }
    }

    @Test
    void namesABusyPortAndHowToMoveIt() throws IOException {
        try (var busy = new ServerSocket(ports.get(Port.BANK_PORT), 1, InetAddress.getLoopbackAddress());
                ChildProcess run = run("--once")) {
            assertThat(run.awaitExit()).isEqualTo(1);
            assertThat(run.log())
                    .contains("Port " + busy.getLocalPort() + ", for the bank, is in use. Free it, or set BANK_PORT.")
                    .doesNotContain("Starting", "Exception");
        }
    }

    private ChildProcess run(String... flags) {
        var command =
                new ProcessBuilder(Folders.project().resolve("sandbox/run").toString());
        command.command().addAll(List.of(flags));
        ports.forEach((port, number) -> command.environment().put(port.name(), number.toString()));
        return ChildProcess.start(command, folder.resolve("run.log"));
    }

    private void awaitOrder(String status) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(shop("GET", "/orders/301", "")).contains(status));
    }

    private String shop(String method, String path, String body) throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + ports.get(Port.SHOP_PORT) + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        return HttpClient.newHttpClient()
                .send(request.build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }
}
