package dev.payonce.runtime;

import dev.payonce.kafka.ConsumerGroup.Position;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Finds the partitions that stand still, and why. It goes only by what Kafka shows, so every instance finds the same.
 * One thread looks, and any may ask.
 */
final class Stalls {
    /** Longer than a failover, in which a dead instance's transaction can stay open for 16 s. */
    static final Duration PATIENCE = Duration.ofSeconds(20);

    interface Records {
        /** The first committed record in that range. */
        @Nullable
        ConsumerRecord<byte[], byte[]> first(TopicPartition partition, long from, long end);
    }

    /** A sentence with cause and cure for each partition that is held, and the places of those that are just unread. */
    record Findings(List<String> held, List<String> unread) {
        static final Findings NONE = new Findings(List.of(), List.of());
    }

    /**
     * A partition at the last look.
     *
     * @param firstUnread beyond the committed offset, if only markers and aborted records lie between
     * @param waiting the record there, once it has been looked for
     */
    private record Sight(
            Position at,
            long firstUnread,
            @Nullable ConsumerRecord<byte[], byte[]> waiting,
            Instant unreadSince,
            Instant heldSince) {
        boolean isStillAt(Position now) {
            return at.topicId().equals(now.topicId()) && at.nextLeft() == now.nextLeft();
        }
    }

    private final Records records;
    private final Function<String, String> stageOf;
    private final Function<ConsumerRecord<byte[], byte[]>, Optional<String>> whyHeld;
    private volatile Map<TopicPartition, Sight> sights = Map.of();

    Stalls(
            Records records,
            Function<String, String> stageOf,
            Function<ConsumerRecord<byte[], byte[]>, Optional<String>> whyHeld) {
        this.records = records;
        this.stageOf = stageOf;
        this.whyHeld = whyHeld;
    }

    long firstUnread(Position at) {
        Sight last = sights.get(at.partition());
        return last != null && last.isStillAt(at) ? last.firstUnread() : at.nextLeft();
    }

    /** After an outage of Kafka, in which nothing could move. */
    void forget() {
        sights = Map.of();
    }

    Findings look(List<Position> positions, Instant now) {
        // A task takes the oldest of its topics' records first, so a backlog in one makes the others wait.
        Set<String> busy = positions.stream()
                .filter(at -> hasMoved(at) && at.nextLeft() < at.stable())
                .map(this::taskOf)
                .collect(Collectors.toSet());
        Map<TopicPartition, Sight> seen = new HashMap<>();
        Findings findings = new Findings(new ArrayList<>(), new ArrayList<>());
        for (Position at : positions) {
            Sight sight = sightOf(at, now);
            seen.put(at.partition(), sight);
            if (isLongAgo(sight.heldSince(), now)) {
                findings.held().add(behindATransaction(at));
            }
            if (sight.waiting() != null && isLongAgo(sight.unreadSince(), now)) {
                Optional<String> why = whyHeld.apply(sight.waiting());
                why.ifPresent(findings.held()::add);
                if (why.isEmpty() && !busy.contains(taskOf(at))) {
                    findings.unread().add(nameOf(at) + " from offset " + sight.firstUnread());
                }
            }
        }
        sights = seen;
        return findings;
    }

    private Sight sightOf(Position at, Instant now) {
        Sight last = sights.get(at.partition());
        Instant heldSince =
                last != null && isHeld(last.at()) && isHeld(at) && last.at().stable() == at.stable()
                        ? last.heldSince()
                        : now;
        if (last == null || !last.isStillAt(at)) {
            return new Sight(at, at.nextLeft(), null, now, heldSince);
        }
        ConsumerRecord<byte[], byte[]> waiting = last.waiting() != null
                ? last.waiting()
                : records.first(at.partition(), last.firstUnread(), at.stable());
        return waiting == null
                ? new Sight(at, at.stable(), null, now, heldSince)
                : new Sight(at, waiting.offset(), waiting, last.unreadSince(), heldSince);
    }

    private boolean hasMoved(Position at) {
        Sight last = sights.get(at.partition());
        return last != null && !last.isStillAt(at);
    }

    private String taskOf(Position at) {
        return stageOf.apply(at.partition().topic()) + at.partition().partition();
    }

    private static boolean isHeld(Position at) {
        return at.stable() < at.end();
    }

    private static boolean isLongAgo(Instant since, Instant now) {
        return !now.isBefore(since.plus(PATIENCE));
    }

    private static String nameOf(Position at) {
        return at.partition().topic() + " partition " + at.partition().partition();
    }

    private static String behindATransaction(Position at) {
        return nameOf(at) + " is held at offset " + at.stable() + " by a producer's open transaction. Restart that"
                + " producer, or find and abort the transaction with kafka-transactions.sh.";
    }
}
