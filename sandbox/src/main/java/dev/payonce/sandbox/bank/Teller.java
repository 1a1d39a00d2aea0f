package dev.payonce.sandbox.bank;

import dev.payonce.promises.Booked.Kind;
import dev.payonce.promises.Booked.Status;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stands between callers and the books, and knows idempotency keys. */
final class Teller {

    private static final int MAX_KEY_LENGTH = 64;

    private final Map<String, FirstUse> keys = new HashMap<>();
    private final Books books;

    Teller(Books books) {
        this.books = books;
    }

    Reply submit(Kind kind, @Nullable String key, byte[] body, @Nullable Knob fault, Behaviour behaviour, long now) {
        if (key == null || key.isEmpty() || key.length() > MAX_KEY_LENGTH) {
            return Reply.error(400, "bad_idempotency_key");
        }
        Instruction instruction = Instruction.parse(body);
        if (!instruction.isComplete(kind)) {
            return Reply.error(400, "bad_request");
        }
        FirstUse known = keys.get(key);
        if (known != null && now - known.at < behaviour.whole(Knob.KEY_LIFETIME_MS)) {
            return known.repeat(instruction, now);
        }
        Entry entry = fault == Knob.ERROR_BEFORE ? null : books.execute(kind, instruction, body, behaviour, now);
        long busyUntil = now + behaviour.whole(fault == Knob.STALL ? Knob.STALL_MS : Knob.LATENCY_MS);
        var use = new FirstUse(body, now, busyUntil, fault == Knob.ERROR_AFTER ? null : entry);
        keys.put(key, use);
        return use.answer(instruction);
    }

    Reply lookUp(Kind kind, @Nullable String reference, Behaviour behaviour, long now) {
        if (reference == null) {
            return Reply.error(400, "no_reference");
        }
        return Reply.listing(books.find(kind, reference, now - behaviour.whole(Knob.LOOKUP_LAG_MS)), now);
    }

    Reply fetch(String id, long now) {
        Entry charge = books.charge(id);
        return charge == null || charge.statusAt(now) == Status.REFUSED
                ? Reply.error(404, "no_such_charge")
                : Reply.showing(charge, now);
    }

    Reply firstInTheBooks(long now) {
        return Reply.listing(books.all().stream().limit(1).toList(), now);
    }

    /** With no entry to tell of, the stored answer is a 500, whether or not the books hold one. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
    private record FirstUse(
            byte[] body, long at, long busyUntil, @Nullable Entry told) {

        Reply answer(Instruction instruction) {
            return told == null ? Reply.error(500, "internal_error") : Reply.first(told, instruction);
        }

        Reply repeat(Instruction instruction, long now) {
            if (!instruction.equals(Instruction.parse(body))) {
                return Reply.error(422, "key_used_with_another_body");
            }
            return now < busyUntil
                    ? Reply.error(409, "key_in_use")
                    : answer(instruction).asReplay();
        }
    }
}
