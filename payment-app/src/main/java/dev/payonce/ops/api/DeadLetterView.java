package dev.payonce.ops.api;

import dev.payonce.deadletters.DeadLetter;
import io.dropwizard.jackson.JsonSnakeCase;
import org.jspecify.annotations.Nullable;

/** A dead letter without its payload. {@code detail} names the cause and the cure. */
@JsonSnakeCase
public record DeadLetterView(
        int partition,
        long offset,
        String writtenAt,
        String reason,
        String detail,
        String sourceTopic,
        int sourcePartition,
        long sourceOffset,
        @Nullable String orderId) {
    static DeadLetterView of(DeadLetter letter) {
        return new DeadLetterView(
                letter.partition().partition(),
                letter.offset(),
                letter.writtenAt().toString(),
                letter.reason().code(),
                letter.detail(),
                letter.sourceTopic(),
                letter.source().partition(),
                letter.source().offset(),
                letter.orderId());
    }
}
