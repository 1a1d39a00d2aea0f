package dev.payonce.topology.commands;

import dev.payonce.eventuate.EventuateSettings;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.ReplyRequest;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The topic on which an orchestrator sends commands, and the topics on which it may hear back. */
public record CommandChannel(EventuateSettings settings, ReplyTopics replyTopics) {
    /** A payment may still owe a reply from when the channel was on. That becomes a dead letter. */
    public static final CommandChannel OFF = new CommandChannel(
            EventuateSettings.OFF, topic -> Optional.of("is out of reach while EVENTUATE_CHANNEL is unset"));

    private static final Pattern TOPIC_NAME = Pattern.compile(EventuateSettings.TOPIC_NAME);

    public static CommandChannel of(EventuateSettings settings, ReplyTopics replyTopics) {
        return settings.channel() == null ? OFF : new CommandChannel(settings, replyTopics);
    }

    /** Absent while the channel is off. */
    public @Nullable String topic() {
        return settings.channel();
    }

    /** Why no reply to this request can be written. */
    Optional<Refusal> objection(ReplyRequest request, KafkaSettings kafka) {
        String channel = request.channel();
        Optional<String> why;
        if (!TOPIC_NAME.matcher(channel).matches()) {
            why = Optional.of("is no legal topic name");
        } else if (channel.equals(topic()) || kafka.isReserved(channel)) {
            why = Optional.of("is one of this service's own topics, or of Kafka's");
        } else {
            why = replyTopics.objection(channel);
        }
        return why.map(fault -> new Refusal(
                Refusal.Reason.UNANSWERABLE,
                "The reply channel " + fault + ". Put that right, then produce this record again: a command to the"
                        + " command channel, a reply to its DESTINATION."));
    }
}
