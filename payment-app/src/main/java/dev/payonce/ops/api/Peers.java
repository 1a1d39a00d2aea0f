package dev.payonce.ops.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.net.HostAndPort;
import dev.payonce.topology.stage.NoOwnerException;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Calls the {@link LocalResource} of another instance. Whatever goes wrong is a {@link NoOwnerException}. */
public final class Peers {
    private static final Duration CONNECT = Duration.ofSeconds(1);
    private static final Duration QUICK = Duration.ofSeconds(2);
    private static final Duration SCAN = Duration.ofSeconds(20);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(CONNECT)
            .build();
    private final String scheme;
    private final Access access;
    private final ObjectMapper json;

    public Peers(String scheme, Access access, ObjectMapper json) {
        this.scheme = scheme;
        this.access = access;
        this.json = json;
    }

    LocalResource.Found find(HostAndPort peer, String orderId) {
        return get(peer, "payment?order_id=" + URLEncoder.encode(orderId, UTF_8), QUICK, LocalResource.Found.class);
    }

    LocalResource.Share open(HostAndPort peer, String cursor, long openedBefore, int limit) {
        String query =
                "?after=" + URLEncoder.encode(cursor, UTF_8) + "&opened_before=" + openedBefore + "&limit=" + limit;
        return get(peer, "open-payments" + query, SCAN, LocalResource.Share.class);
    }

    InstanceView describe(HostAndPort peer) {
        return get(peer, "instance", QUICK, InstanceView.class);
    }

    private <T> T get(HostAndPort peer, String path, Duration patience, Class<T> type) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(scheme + "://" + peer + Access.PEER_PATHS + path))
                .header("Authorization", access.credentials())
                .timeout(patience)
                .build();
        try {
            HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
            return switch (response.statusCode()) {
                case 200 -> json.readValue(response.body(), type);
                case 401, 403 -> throw failure(peer, "refuses this one; give both the same API_TOKEN");
                case 503 ->
                    throw failure(
                            peer,
                            "says: "
                                    + json.readTree(response.body())
                                            .path("message")
                                            .asText());
                default ->
                    throw failure(peer, "answered HTTP " + response.statusCode() + "; check its ADVERTISED_HOST");
            };
        } catch (IOException e) {
            throw failure(peer, "cannot be reached (" + e.getClass().getSimpleName() + ")");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure(peer, "was not waited for");
        }
    }

    private static NoOwnerException failure(HostAndPort peer, String what) {
        return new NoOwnerException("The instance at " + peer + " " + what);
    }
}
