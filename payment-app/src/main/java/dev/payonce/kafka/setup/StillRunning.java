package dev.payonce.kafka.setup;

import dev.payonce.kafka.SetupException;

/** A refusal that ends when other instances have left their group, which takes a killed one a session. */
final class StillRunning extends SetupException {
    private static final long serialVersionUID = 1;

    StillRunning(String message) {
        super(message);
    }
}
