package dev.payonce.topology.stage;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/**
 * Knows which partitions of a stage run here, and keeps their stores open while another thread reads them. Streams
 * starts a processor only on an active task that is fully restored, and closes it before its stores. It does not wait
 * for a committed read itself, and a read of a closed RocksDB can crash the JVM.
 */
public final class PartitionLeases {
    private final Map<Integer, Lease> leases = new ConcurrentHashMap<>();

    /** One stretch of owning one partition. */
    public static final class Lease {
        private final ReadWriteLock readers = new ReentrantReadWriteLock();
        private volatile boolean ended;

        /** A long read calls this as it goes, so that it never holds up a hand-over. */
        public void check() {
            if (ended) {
                throw new NoOwnerException("The partition is moving to another instance");
            }
        }

        @SuppressWarnings("LockNotBeforeTry")
        private void end() {
            ended = true;
            // Only waits for the readers that are inside.
            Lock exclusive = readers.writeLock();
            exclusive.lock();
            exclusive.unlock();
        }
    }

    public Set<Integer> partitions() {
        return Set.copyOf(leases.keySet());
    }

    public <T> T read(int partition, Function<Lease, T> reading) {
        Lease lease = leases.get(partition);
        if (lease == null) {
            throw new NoOwnerException("Partition " + partition + " is moving or being restored");
        }
        lease.readers.readLock().lock();
        try {
            lease.check();
            return reading.apply(lease);
        } finally {
            lease.readers.readLock().unlock();
        }
    }

    public Processor<byte[], byte[], byte[], Outgoing> of(Processor<byte[], byte[], byte[], Outgoing> stage) {
        return new Processor<>() {
            private int partition = -1;

            @Override
            public void init(ProcessorContext<byte[], Outgoing> context) {
                stage.init(context);
                partition = context.taskId().partition();
                leases.put(partition, new Lease());
            }

            @Override
            public void process(Record<byte[], byte[]> record) {
                stage.process(record);
            }

            @Override
            public void close() {
                Lease lease = leases.remove(partition);
                partition = -1;
                if (lease != null) {
                    lease.end();
                }
                stage.close();
            }
        };
    }
}
