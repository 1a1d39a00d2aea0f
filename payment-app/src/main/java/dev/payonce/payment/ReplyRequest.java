package dev.payonce.payment;

import java.util.Map;

/**
 * An orchestrator's wish for one reply.
 *
 * @param id the same for a repeat of the command, and for nothing else; the reply bears it
 * @param channel where the reply goes
 * @param echo what the reply must carry back, which means nothing here
 */
public record ReplyRequest(String id, Kind kind, String channel, Map<String, String> echo) {
    /** Stored by position: add at the end. */
    public enum Kind {
        CHARGE,
        CANCEL
    }
}
