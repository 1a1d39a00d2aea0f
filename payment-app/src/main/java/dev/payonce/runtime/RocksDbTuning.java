package dev.payonce.runtime;

import java.util.Map;
import java.util.Objects;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.WriteBufferManager;

/** Puts all stores under one bound on memory, and tunes them for what they mostly do: miss, then insert. */
public final class RocksDbTuning implements RocksDBConfigSetter {
    /** Streams makes a setter for each store, so the shared memory reaches them as a property. */
    public static final String MEMORY = "payonce.rocksdb.memory";

    private static final double MEMTABLE_FILTER_RATIO = 0.05;

    /** One cache for blocks, indexes and filters, of which memtables may take half. */
    public record Memory(Cache cache, WriteBufferManager memtables) {
        public static Memory of(long bytes) {
            RocksDB.loadLibrary();
            Cache cache = new LRUCache(bytes, 4, false, 0.25);
            return new Memory(cache, new WriteBufferManager(bytes / 2, cache));
        }
    }

    @Override
    public void setConfig(String store, Options options, Map<String, Object> configs) {
        Memory memory = (Memory) Objects.requireNonNull(configs.get(MEMORY));
        BlockBasedTableConfig table = (BlockBasedTableConfig) options.tableFormatConfig();
        table.setBlockCache(memory.cache());
        table.setCacheIndexAndFilterBlocks(true);
        table.setCacheIndexAndFilterBlocksWithHighPriority(true);
        table.setPinL0FilterAndIndexBlocksInCache(true);
        options.setTableFormatConfig(table);
        options.setWriteBufferManager(memory.memtables());
        options.setCompressionType(CompressionType.LZ4_COMPRESSION);

        // Nearly every read is for a new id, which a filter answers without a search.
        options.setOptimizeFiltersForHits(false);
        options.setMemtableWholeKeyFiltering(true);
        options.setMemtablePrefixBloomSizeRatio(MEMTABLE_FILTER_RATIO);
    }

    @Override
    public void close(String store, Options options) {}
}
