package dev.payonce.ops.api;

import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.payonce.events.IdSpelling;
import dev.payonce.runtime.PaymentStreams;
import dev.payonce.topology.stage.NoOwnerException;
import jakarta.ws.rs.NotFoundException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The whole ledger, whichever instance holds each part. It waits out a short rebalance. */
public record Cluster(PaymentStreams streams, LocalResource local, Peers peers, int partitions) {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration PAUSE = Duration.ofMillis(100);

    PaymentView payment(String given) {
        String orderId = IdSpelling.of(given);
        LocalResource.Found found = patiently(() -> {
            HostAndPort owner = streams.ledger().ownerOf(orderId);
            return isSelf(owner) ? local.find(orderId) : peers.find(owner, orderId);
        });
        if (found.payment() == null) {
            throw new NotFoundException("The ledger has no such order.");
        }
        return found.payment();
    }

    /** The first {@code limit}, oldest first. It fails rather than leave a partition out. */
    List<LocalResource.Open> open(String cursor, long openedBefore, int limit) {
        return patiently(() -> {
            List<LocalResource.Share> shares = streams.ledger().instances().stream()
                    .map(instance -> isSelf(instance)
                            ? local.open(cursor, openedBefore, limit)
                            : peers.open(instance, cursor, openedBefore, limit))
                    .toList();
            List<Integer> covered = shares.stream()
                    .flatMap(share -> share.partitions().stream())
                    .toList();
            if (covered.size() != partitions || Set.copyOf(covered).size() != partitions) {
                throw new NoOwnerException("Some partitions are moving or being restored");
            }
            return shares.stream()
                    .flatMap(share -> share.open().stream())
                    .sorted(Comparator.comparing(LocalResource.Open::place))
                    .limit(limit)
                    .toList();
        });
    }

    /** This instance first, and then each other that answers. {@code silent} hears why one did not. */
    List<InstanceView> instances(Consumer<String> silent) {
        List<InstanceView> views = new ArrayList<>(List.of(local.describe()));
        for (HostAndPort other : others()) {
            try {
                views.add(peers.describe(other));
            } catch (NoOwnerException e) {
                silent.accept(String.valueOf(e.getMessage()));
            }
        }
        return views;
    }

    private List<HostAndPort> others() {
        try {
            return streams.ledger().instances().stream()
                    .filter(instance -> !isSelf(instance))
                    .toList();
        } catch (NoOwnerException notRunning) {
            // This instance's own view says why.
            return List.of();
        }
    }

    private boolean isSelf(HostAndPort instance) {
        return instance.equals(streams.self());
    }

    private static <T> T patiently(Supplier<T> question) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                return question.get();
            } catch (NoOwnerException e) {
                if (System.nanoTime() - deadline > 0) {
                    throw e;
                }
                Uninterruptibles.sleepUninterruptibly(PAUSE);
            }
        }
    }
}
