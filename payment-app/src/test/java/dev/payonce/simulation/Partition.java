package dev.payonce.simulation;

import dev.payonce.format.Envelope;
import dev.payonce.format.EnvelopeFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/** What Kafka holds for one task: its input, its offset and its changelogs, all as committed. */
final class Partition {
    final String name;
    final BiFunction<Instance, Partition, Task> newTask;
    final List<byte[]> records = new ArrayList<>();
    final NavigableMap<Bytes, byte[]> changelog = new TreeMap<>();
    final NavigableMap<Bytes, byte[]> dueChangelog = new TreeMap<>();

    /** The owner, and old owners that have yet to find out. All of them may go on reading. */
    final List<Task> readers = new ArrayList<>();

    int offset;

    @Nullable
    Task owner;

    Partition(String name, BiFunction<Instance, Partition, Task> newTask) {
        this.name = name;
        this.newTask = newTask;
    }

    /** Copies the stores, as a mirror does, and gives the means to put the copy in their place. */
    Runnable mirror() {
        var changelogThen = new TreeMap<>(changelog);
        var dueThen = new TreeMap<>(dueChangelog);
        return () -> {
            changelog.putAll(changelogThen);
            dueChangelog.putAll(dueThen);
        };
    }

    void makeAnew() {
        records.clear();
        offset = 0;
        changelog.clear();
        dueChangelog.clear();
    }

    void append(Envelope envelope) {
        records.add(EnvelopeFormat.write(envelope));
        readers.forEach(Task::wakeSoon);
    }
}
