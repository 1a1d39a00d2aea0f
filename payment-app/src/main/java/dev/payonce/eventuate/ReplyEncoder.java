package dev.payonce.eventuate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.payonce.payment.Money;
import dev.payonce.payment.Reply;
import dev.payonce.payment.ReplyRequest;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.SortedMap;
import java.util.TreeMap;

/** Spells a reply as Eventuate's own participants do. */
public record ReplyEncoder(EventuateSettings settings) {
    /** The replies to one saga share a partition, so that its orchestrator takes them in turn. */
    public byte[] key(Reply reply) {
        return partitionId(reply.request()).getBytes(UTF_8);
    }

    public byte[] value(Reply reply, long now) {
        ReplyRequest request = reply.request();
        SortedMap<String, String> headers = new TreeMap<>(request.echo());
        headers.put(Message.ID, request.id());
        headers.put("PARTITION_ID", partitionId(request));
        headers.put("DESTINATION", request.channel());
        headers.put(
                "DATE",
                DateTimeFormatter.RFC_1123_DATE_TIME.format(
                        Instant.ofEpochMilli(now).atZone(ZoneOffset.UTC)));
        headers.put("reply_outcome-type", reply.isSuccess() ? "SUCCESS" : "FAILURE");
        headers.put("reply_type", settings.replyPackage() + '.' + reply.type().eventType());
        return new Message(headers, payloadOf(reply)).toBytes();
    }

    private static String partitionId(ReplyRequest request) {
        return request.echo().getOrDefault("commandreply_saga_id", request.id());
    }

    private static String payloadOf(Reply reply) {
        Money amount = reply.amount();
        return JsonNodeFactory.instance
                .objectNode()
                .put("orderId", reply.orderId())
                .put("amountMinor", amount == null ? null : Long.valueOf(amount.minor()))
                .put("currency", amount == null ? null : amount.currencyCode())
                .put("chargeId", reply.chargeId())
                .put("reason", reply.reason())
                .toString();
    }
}
