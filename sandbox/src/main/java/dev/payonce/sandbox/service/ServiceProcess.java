package dev.payonce.sandbox.service;

import static dev.payonce.sandbox.process.Ports.LOOPBACK;

import dev.payonce.sandbox.process.ChildProcess;
import dev.payonce.sandbox.process.Folders;
import dev.payonce.sandbox.process.Jvm;
import dev.payonce.sandbox.process.Ports;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One instance of the service, run as a user would. It keeps its ports, state folder and log across restarts. */
public final class ServiceProcess implements AutoCloseable {

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<String, String> environment = new HashMap<>();
    private final Path home;
    private Jvm jvm = Jvm.LIGHT;
    private Path jar = Folders.project().resolve("payment-app/target/payment-app.jar");
    private Path config = Folders.project().resolve("config.yml");
    private @Nullable ChildProcess process;

    /** Unless the environment says otherwise, the instance takes free ports and keeps its state under {@code home}. */
    public ServiceProcess(Path home, Map<String, String> environment) {
        this.home = home.toAbsolutePath();
        int[] ports = Ports.free(2);
        set("HTTP_PORT", Integer.toString(ports[0]));
        set("ADMIN_PORT", Integer.toString(ports[1]));
        set("STATE_DIR", this.home.resolve("state").toString());
        this.environment.putAll(environment);
    }

    /** Takes effect at the next start. */
    public ServiceProcess set(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    public ServiceProcess on(Jvm jvm) {
        this.jvm = jvm;
        return this;
    }

    public ServiceProcess from(Path jar, Path config) {
        this.jar = jar;
        this.config = config;
        return this;
    }

    /** Starts the instance and waits until it is healthy. */
    public ServiceProcess start() {
        launch().awaitUntil("healthy", this::isHealthy);
        return this;
    }

    /** Starts the instance without waiting; a life that is still going is killed first. */
    public ChildProcess launch() {
        close();
        ProcessBuilder command = jvm.running(jar, "server", config.toString());
        // Only the given variables count: a BANK_URL left in the shell must never receive a sandbox's charges.
        command.environment().clear();
        command.environment().putAll(environment);
        process = ChildProcess.start(command.directory(home.toFile()), home.resolve("service.log"));
        return process;
    }

    /** The latest life, to kill, pause or read the log of. */
    public ChildProcess process() {
        return Objects.requireNonNull(process, "The service was never started");
    }

    /** Over all its lives. */
    public List<DeadThread> deadThreads() {
        return process == null ? List.of() : DeadThread.in(process.log());
    }

    /** Kills the instance and deletes its state folder, as the loss of its machine would. */
    public void wipe() {
        close();
        Folders.delete(Path.of(environment.get("STATE_DIR")));
    }

    public URI api(String path) {
        return URI.create("http://" + LOOPBACK + ":" + environment.get("HTTP_PORT") + path);
    }

    public URI admin(String path) {
        return URI.create("http://" + LOOPBACK + ":" + environment.get("ADMIN_PORT") + path);
    }

    public HttpResponse<String> get(URI uri) throws IOException, InterruptedException {
        var request =
                HttpRequest.newBuilder(uri).timeout(Duration.ofSeconds(10)).build();
        return http.send(request, HttpResponse.BodyHandlers.ofString());
    }

    public boolean isHealthy() throws InterruptedException {
        try {
            return get(admin("/healthcheck")).statusCode() == 200;
        } catch (IOException notListening) {
            return false;
        }
    }

    @Override
    public void close() {
        if (process != null) {
            process.kill();
        }
    }
}
