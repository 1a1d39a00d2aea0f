package dev.payonce.topology.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.deadletters.DeadLetterBuilder;
import dev.payonce.eventuate.ReplyEncoder;
import dev.payonce.format.Envelope;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.Reply;
import dev.payonce.payment.ReplyRequest;
import dev.payonce.topology.stage.StageOutput;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.Record;

/** Writes what commands bring about: replies, and dead letters that name the command channel as their source. */
public final class CommandOutput {
    private final CommandChannel channel;
    private final KafkaSettings kafka;
    private final ReplyEncoder encoder;
    private final DeadLetterBuilder deadLetters;

    public CommandOutput(CommandChannel channel, KafkaSettings kafka, int maxDeadLetterBytes) {
        this.channel = channel;
        this.kafka = kafka;
        this.encoder = new ReplyEncoder(channel.settings());
        this.deadLetters =
                new DeadLetterBuilder(Objects.requireNonNullElse(channel.topic(), "commands"), maxDeadLetterBytes);
    }

    Optional<Refusal> objection(ReplyRequest request) {
        return channel.objection(request, kafka);
    }

    /** The reply's topic was there when its command came, but that may be days ago. */
    public void reply(Reply reply, long now, StageOutput out) {
        Record<byte[], byte[]> record = new Record<>(encoder.key(reply), encoder.value(reply, now), now);
        objection(reply.request())
                .ifPresentOrElse(
                        refusal -> refuse(record, new Envelope.Source(0, 0, now, null), refusal, out),
                        () -> out.toReplyChannel(reply.request().channel(), record));
    }

    /** The saga may have been told of a failure, so the letter gets an event type that a replay skips. */
    public void refuse(Record<byte[], byte[]> record, Envelope.Source source, Refusal refusal, StageOutput out) {
        Headers headers = new RecordHeaders(record.headers().toArray())
                .remove("eventType")
                .add("eventType", "EventuateMessage".getBytes(UTF_8));
        out.toDeadLetters(deadLetters.letter(record.withHeaders(headers), source, refusal), refusal);
    }
}
