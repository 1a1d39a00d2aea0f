package dev.payonce.simulation;

/** Corners that faults are meant to lead into. A simulator that no longer reaches one has gone blind there. */
enum Sight {
    ROLL_BACK,
    ZOMBIE_SEND,
    ZOMBIE_FENCED,
    ZOMBIE_COMMIT_UNFENCED,
    SEND_LAPSED_AS_IT_LEFT,
    SEND_IN_RENEWED_WINDOW,
    KEY_IN_USE,
    KEY_REPLAYED,
    KEY_FORGOTTEN,
    LOOK_UP_MISSED_A_HIDDEN_ENTRY,
    REFUSED_AFTER_MONEY_MOVED,
    DOWN_LONGER_THAN_KEYS_LIVE,
    HELD_BACK_BY_RATE,
    CANCEL_CAME_FIRST,
    OLD_CHARGE_CANCELLED,
    DEADLINE_PASSED,
    ORDER_MET_A_COPY,
    REPEAT_OUTLIVED_DEDUPLICATION
}
