package dev.payonce.topology.commands;

import java.util.Optional;

/** Knows where a reply can go. A write that the broker refuses would stop every payment of its stream thread. */
public interface ReplyTopics {
    /** Why this topic cannot take a reply, as the end of a sentence about it; empty if it can. */
    Optional<String> objection(String topic);
}
