package dev.payonce.kafka.gaps;

import com.google.common.collect.Maps;
import dev.payonce.format.Gap;
import dev.payonce.kafka.ConsumerGroup;
import dev.payonce.kafka.ConsumerGroup.Position;
import dev.payonce.kafka.KafkaSettings;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the bookmarks of the input topics, and records each gap. Thread-safe. */
public final class GapWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GapWatch.class);
    private static final Duration PATIENCE = Duration.ofSeconds(4);

    private final KafkaSettings kafka;
    private final List<String> inputs;
    private final int replicationFactor;
    private final InstantSource clock;
    private final ConsumerGroup group;
    private @Nullable BookmarkTopic topic;
    private volatile List<Gap> open = List.of();

    public GapWatch(KafkaSettings kafka, List<String> inputs, int replicationFactor, InstantSource clock) {
        this.kafka = kafka;
        this.inputs = inputs;
        this.replicationFactor = replicationFactor;
        this.clock = clock;
        this.group = new ConsumerGroup(kafka, PATIENCE);
    }

    /** The gaps that nobody had acknowledged at the last review, whichever instance noticed them. */
    public List<Gap> open() {
        return open;
    }

    /**
     * Returns once every gap is in Kafka, and throws a {@code KafkaException} if it cannot.
     *
     * @param stranded the offsets that a consumer asked for in vain
     * @param firstUnread where the first record lies that is still to be read
     * @return the first offset that is left in each partition
     */
    public synchronized Map<TopicPartition, Long> review(
            Map<TopicPartition, Long> stranded, ToLongFunction<Position> firstUnread) {
        try {
            BookmarkTopic log = opened().catchUp();
            long now = clock.millis();
            List<Position> positions = group.positions(inputs, group.committed());
            Review review = new Review(log.known(), positions, stranded, firstUnread, now);
            log.write(review);
            review.gaps().forEach(gap -> LOG.error("Records were removed unread: {}", gap.describe()));
            open = (review.gaps().isEmpty() ? log : log.catchUp()).open();
            return Maps.transformValues(Maps.uniqueIndex(positions, Position::partition), Position::start);
        } catch (ExecutionException e) {
            throw new KafkaException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (KafkaException e) {
            // The topic may have been deleted.
            Optional.ofNullable(topic).ifPresent(BookmarkTopic::close);
            topic = null;
            throw e;
        }
    }

    @Override
    public void close() {
        group.close();
        synchronized (this) {
            Optional.ofNullable(topic).ifPresent(BookmarkTopic::close);
        }
    }

    private BookmarkTopic opened() throws ExecutionException, InterruptedException {
        BookmarkTopic opened = topic;
        if (opened == null) {
            if (group.positions(List.of(kafka.bookmarkTopic()), Map.of()).isEmpty()) {
                create();
            }
            opened = new BookmarkTopic(kafka);
            topic = opened;
        }
        return opened;
    }

    private void create() throws ExecutionException, InterruptedException {
        NewTopic compacted = new NewTopic(kafka.bookmarkTopic(), 1, (short) replicationFactor)
                .configs(Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT));
        try (Admin admin = Admin.create(kafka.clientProperties(StreamsConfig.ADMIN_CLIENT_PREFIX))) {
            admin.createTopics(List.of(compacted)).all().get();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
    }
}
