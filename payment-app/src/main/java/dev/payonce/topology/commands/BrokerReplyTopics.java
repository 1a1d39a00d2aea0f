package dev.payonce.topology.commands;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.payonce.kafka.KafkaSettings;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;

/** Asks the broker, at the cost of one round trip a second for each topic in use. Thread-safe. */
public final class BrokerReplyTopics implements ReplyTopics, AutoCloseable {
    private static final int PATIENCE_MILLIS = 500;
    private static final Optional<String> FORBIDDEN = Optional.of("is one that this service may not write to");

    private final KafkaSettings kafka;
    private final LoadingCache<String, Optional<String>> objections = CacheBuilder.newBuilder()
            .maximumSize(1024)
            .expireAfterWrite(Duration.ofSeconds(1))
            .build(CacheLoader.from(this::ask));
    private @Nullable Admin admin;

    public BrokerReplyTopics(KafkaSettings kafka) {
        this.kafka = kafka;
    }

    @Override
    public Optional<String> objection(String topic) {
        return objections.getUnchecked(topic);
    }

    private Optional<String> ask(String topic) {
        DescribeTopicsOptions options =
                new DescribeTopicsOptions().includeAuthorizedOperations(true).timeoutMs(PATIENCE_MILLIS);
        try {
            Set<AclOperation> allowed = Objects.requireNonNull(admin().describeTopics(List.of(topic), options)
                            .topicNameValues()
                            .get(topic))
                    .get()
                    .authorizedOperations();
            return allowed == null || allowed.contains(AclOperation.WRITE) ? Optional.empty() : FORBIDDEN;
        } catch (ExecutionException e) {
            Throwable cause = e.getCause();
            if (cause instanceof UnknownTopicOrPartitionException || cause instanceof InvalidTopicException) {
                return Optional.of("does not exist");
            }
            // A slow broker is no fault of the topic's. Should the write fail, Streams tries again, and so do we.
            return cause instanceof AuthorizationException ? FORBIDDEN : Optional.empty();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    private synchronized Admin admin() {
        if (admin == null) {
            admin = Admin.create(kafka.clientProperties(StreamsConfig.ADMIN_CLIENT_PREFIX));
        }
        return admin;
    }

    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
