package dev.payonce.topology.stage;

import static org.apache.kafka.common.serialization.Serdes.ByteArray;

import dev.payonce.topology.stage.Outgoing.Destination;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.kstream.Branched;
import org.apache.kafka.streams.kstream.BranchedKStream;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;

/** Leads what a stage writes to the topic of each {@link Destination}. */
public final class StageSinks {
    private final String stage;
    private final BranchedKStream<byte[], Outgoing> split;

    public StageSinks(String stage, KStream<byte[], Outgoing> written) {
        this.stage = stage;
        this.split = written.split(Named.as(stage + "-exit-"));
    }

    public void to(Destination destination, String topic) {
        branch(destination).to(topic, Produced.with(ByteArray(), ByteArray()).withName(nameOf(destination, "sink")));
    }

    /** To the topic that each record names. */
    public void toNamedTopics(Destination destination) {
        Serde<Outgoing> value = Serdes.serdeFrom(
                (topic, outgoing) -> outgoing.value(), (topic, bytes) -> new Outgoing(destination, bytes, topic));
        select(destination)
                .to(
                        (key, outgoing, context) -> outgoing.topic(),
                        Produced.with(ByteArray(), value).withName(nameOf(destination, "sink")));
    }

    /** Declares the repartition topic, with a fixed partition count so that keys stay with their state. */
    public KStream<byte[], byte[]> through(Destination destination, String name, int partitions) {
        return branch(destination)
                .repartition(Repartitioned.with(ByteArray(), ByteArray())
                        .withName(name)
                        .withNumberOfPartitions(partitions));
    }

    private KStream<byte[], byte[]> branch(Destination destination) {
        return select(destination).mapValues(Outgoing::value, Named.as(nameOf(destination, "value")));
    }

    private KStream<byte[], Outgoing> select(Destination destination) {
        AtomicReference<KStream<byte[], Outgoing>> branch = new AtomicReference<>();
        split.branch(
                (key, outgoing) -> outgoing.destination() == destination,
                Branched.withConsumer(branch::set, destination.name().toLowerCase(Locale.ROOT)));
        return Objects.requireNonNull(branch.get());
    }

    private String nameOf(Destination destination, String part) {
        return stage + "-to-" + destination.name().toLowerCase(Locale.ROOT) + "-" + part;
    }
}
