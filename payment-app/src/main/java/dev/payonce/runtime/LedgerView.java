package dev.payonce.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import dev.payonce.format.Due;
import dev.payonce.format.PaymentFormat;
import dev.payonce.kafka.InternalNames;
import dev.payonce.payment.Payment;
import dev.payonce.topology.PaymentTopology;
import dev.payonce.topology.stage.NoOwnerException;
import dev.payonce.topology.stage.PartitionLeases;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyQueryMetadata;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.state.HostInfo;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;

/**
 * Reads, from any thread, what is committed to the partitions that run on this instance, and knows who has the others.
 * A standby or a store that is being restored is never read. Any method may throw {@link NoOwnerException}.
 */
public final class LedgerView {
    private final KafkaStreams streams;
    private final PartitionLeases ledgers;
    private final PartitionLeases parking;

    LedgerView(KafkaStreams streams, PaymentTopology topology) {
        this.streams = streams;
        this.ledgers = topology.ledgers();
        this.parking = topology.parking();
    }

    /** Every instance, as of the last rebalance. */
    public List<HostAndPort> instances() {
        return whileRunning(streams::metadataForAllStreamsClients).stream()
                .map(instance -> addressOf(instance.hostInfo()))
                .distinct()
                .sorted(Comparator.comparing(HostAndPort::toString))
                .toList();
    }

    public HostAndPort ownerOf(String orderId) {
        return addressOf(placeOf(orderId).activeHost());
    }

    public Set<Integer> partitions() {
        return ledgers.partitions();
    }

    /** Empty only if this instance owns the order's partition and has never met the order. */
    public Optional<Payment> find(String orderId) {
        int partition = placeOf(orderId).partition();
        Bytes key = Bytes.wrap(orderId.getBytes(UTF_8));
        return ledgers.read(
                        partition,
                        lease -> whileRunning(() -> Optional.ofNullable(
                                store(InternalNames.PAYMENTS, partition).get(key))))
                .map(stored -> PaymentFormat.read(orderId, stored));
    }

    public void scanOpen(int partition, Consumer<Due> visitor) {
        scan(
                ledgers,
                InternalNames.DUE_PAYMENTS,
                partition,
                entry -> visitor.accept(Due.read(entry.key.get(), entry.value)));
    }

    public void scanPayments(int partition, Consumer<Payment> visitor) {
        scan(
                ledgers,
                InternalNames.PAYMENTS,
                partition,
                entry -> visitor.accept(PaymentFormat.read(new String(entry.key.get(), UTF_8), entry.value)));
    }

    /** How many records wait here to be read again, for their schema or as replays. */
    public long countParked() {
        return parking.partitions().stream()
                .mapToLong(partition -> scan(parking, InternalNames.PARKED_RECORDS, partition, entry -> {}))
                .sum();
    }

    private long scan(PartitionLeases owner, String store, int partition, Consumer<KeyValue<Bytes, byte[]>> visitor) {
        return owner.read(
                partition,
                lease -> whileRunning(() -> {
                    long count = 0;
                    try (KeyValueIterator<Bytes, byte[]> entries =
                            store(store, partition).all()) {
                        for (; entries.hasNext(); count++) {
                            lease.check();
                            visitor.accept(entries.next());
                        }
                    }
                    return count;
                }));
    }

    /** The lease rules out a stale store. Allowing one lets this partition answer while another is being restored. */
    private ReadOnlyKeyValueStore<Bytes, byte[]> store(String name, int partition) {
        return streams.store(
                StoreQueryParameters.fromNameAndType(name, QueryableStoreTypes.<Bytes, byte[]>keyValueStore())
                        .withPartition(partition)
                        .enableStaleStores());
    }

    private KeyQueryMetadata placeOf(String orderId) {
        KeyQueryMetadata place = whileRunning(() -> streams.queryMetadataForKey(
                InternalNames.PAYMENTS, orderId.getBytes(UTF_8), new ByteArraySerializer()));
        if (place == null || place.activeHost().port() < 0) {
            throw new NoOwnerException("The instances are still sharing out the partitions");
        }
        return place;
    }

    private <T> T whileRunning(Supplier<T> query) {
        try {
            return query.get();
        } catch (InvalidStateStoreException moved) {
            throw new NoOwnerException("The instances are sharing out the partitions");
        } catch (IllegalStateException e) {
            if (streams.state().isRunningOrRebalancing()) {
                throw e;
            }
            throw new NoOwnerException("Streams is " + streams.state());
        }
    }

    private static HostAndPort addressOf(HostInfo host) {
        return HostAndPort.fromParts(host.host(), host.port());
    }
}
