package dev.payonce.eventuate;

import dev.payonce.outbox.Decoded;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.Refusal.Reason;
import dev.payonce.payment.ReplyRequest;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads a command as the order event that it stands for. Its payload is read as that of an outbox row. Thread-safe. */
public record CommandDecoder(EventuateSettings settings, OutboxDecoder rows) {
    private static final String COMMAND = "command_";
    private static final String TYPE = COMMAND + "type";
    private static final String REPLY_TO = COMMAND + "reply_to";
    private static final int LONGEST_ECHO = 4096;

    private static final Refusal NO_ENVELOPE = new Refusal(
            Reason.UNREADABLE,
            "The value is not Eventuate's JSON envelope of payload and headers. Check EVENTUATE_CHANNEL, and turn off"
                    + " the CDC service's batching of messages.");
    private static final Refusal NO_ID =
            new Refusal(Reason.NO_EVENT_ID, "The command has no header ID. Send it through Eventuate's producer.");
    private static final Refusal UNKNOWN_TYPE = new Refusal(
            Reason.NO_EVENT_TYPE,
            "The header command_type names neither EVENTUATE_CHARGE_COMMAND nor EVENTUATE_CANCEL_COMMAND.");
    private static final Refusal ECHO_TOO_LONG = new Refusal(
            Reason.TOO_LARGE,
            "The headers that a reply must carry back have more than " + LONGEST_ECHO + " characters, so the command"
                    + " was not carried out. Send it again with shorter command_ headers.");

    public DecodedCommand decode(byte[] value, boolean beforeChargeFrom) {
        return Message.read(value)
                .map(message -> decode(message, beforeChargeFrom))
                .orElseGet(() -> new DecodedCommand.Refused(NO_ENVELOPE, null));
    }

    private DecodedCommand decode(Message message, boolean beforeChargeFrom) {
        SortedMap<String, String> echo = echoOf(message);
        if (echo.toString().length() > LONGEST_ECHO) {
            return new DecodedCommand.Refused(ECHO_TOO_LONG, null);
        }
        String type = Objects.requireNonNullElse(message.header(TYPE), "");
        boolean cancels = EventuateSettings.names(settings.cancelCommand(), type);
        ReplyRequest request = requestOf(message, cancels ? ReplyRequest.Kind.CANCEL : ReplyRequest.Kind.CHARGE, echo);
        String id = message.header(Message.ID);
        if (id == null) {
            return new DecodedCommand.Refused(NO_ID, request);
        } else if (!cancels && !EventuateSettings.names(settings.chargeCommand(), type)) {
            return new DecodedCommand.Refused(UNKNOWN_TYPE, request);
        }
        Decoded decoded = rows.decodeCommand(id, cancels, message.payload(), beforeChargeFrom);
        if (decoded instanceof Decoded.Event event) {
            return new DecodedCommand.Understood(event.event(), request);
        }
        return new DecodedCommand.Refused(
                decoded instanceof Decoded.Refused refused ? refused.refusal() : NO_ENVELOPE, request);
    }

    /** The id rests on what was sent, not on how it was read: a repeat stays one when the settings have changed. */
    private static @Nullable ReplyRequest requestOf(
            Message message, ReplyRequest.Kind kind, SortedMap<String, String> echo) {
        String channel = message.header(REPLY_TO);
        if (channel == null) {
            return null;
        }
        UUID id = UUID.nameUUIDFromBytes(new Message(echo, message.payload()).toBytes());
        return new ReplyRequest(id.toString(), kind, channel, echo);
    }

    private static SortedMap<String, String> echoOf(Message message) {
        SortedMap<String, String> echo = new TreeMap<>();
        message.headers().forEach((name, value) -> {
            if (name.startsWith(COMMAND)) {
                echo.put("commandreply_" + name.substring(COMMAND.length()), value);
            } else if (name.equals(Message.ID)) {
                echo.put("reply_to_message_id", value);
            }
        });
        return echo;
    }
}
