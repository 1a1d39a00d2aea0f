package dev.payonce.sandbox.bank;

import dev.payonce.promises.Booked.Kind;
import dev.payonce.promises.Booked.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Executes whatever it is told to, a second charge or a second refund included: stopping those is the caller's job. */
final class Books {

    private static final String ALWAYS_DECLINED = "pm_declined";

    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, List<Entry>> byReference = new HashMap<>();

    /** A refusal is about the order, so it holds under any key. */
    private final Set<String> refusedReferences = new HashSet<>();

    private final RandomGenerator random;
    private int indexed;

    Books(RandomGenerator random) {
        this.random = random;
    }

    Entry execute(Kind kind, Instruction instruction, byte[] body, Behaviour behaviour, long now) {
        Entry refunded = kind == Kind.REFUND ? charge(instruction.chargeId()) : null;
        Status verdict = Status.SUCCEEDED;
        if (behaviour.strikes(Knob.REFUSALS, random)) {
            refusedReferences.add(instruction.reference());
        }
        if ((kind == Kind.REFUND && !covers(refunded, instruction, now))
                || refusedReferences.contains(instruction.reference())) {
            verdict = Status.REFUSED;
        } else if (instruction.paymentMethod().equals(ALWAYS_DECLINED)
                || behaviour.strikes(kind == Kind.CHARGE ? Knob.DECLINES : Knob.REFUND_DECLINES, random)) {
            verdict = Status.DECLINED;
        }
        boolean pending = verdict != Status.REFUSED && behaviour.strikes(Knob.PENDING, random);
        long decidedAt = pending ? now + behaviour.whole(Knob.PENDING_MS) : now;
        var entry = new Entry(entries.size() + 1, kind, body, verdict, now, decidedAt, refunded);
        entries.add(entry);
        if (behaviour.strikes(Knob.DOUBLE_BOOKINGS, random)) {
            entries.add(new Entry(entries.size() + 1, kind, body, verdict, now, decidedAt, refunded));
        }
        return entry;
    }

    List<Entry> find(Kind kind, String reference, long createdBy) {
        // Indexed only on demand, so that a run without look-ups never pays for it.
        for (; indexed < entries.size(); indexed++) {
            Entry entry = entries.get(indexed);
            byReference
                    .computeIfAbsent(entry.instruction().reference(), unseen -> new ArrayList<>(1))
                    .add(entry);
        }
        return byReference.getOrDefault(reference, List.of()).stream()
                .filter(entry -> entry.kind == kind && entry.createdAt <= createdBy)
                .filter(entry -> entry.statusAt(createdBy) != Status.REFUSED)
                .toList();
    }

    List<Entry> all() {
        return List.copyOf(entries);
    }

    @Nullable
    Entry charge(String id) {
        int number = NumberUtils.toInt(id.substring(id.indexOf('_') + 1));
        Entry entry = number >= 1 && number <= entries.size() ? entries.get(number - 1) : null;
        return entry != null && entry.kind == Kind.CHARGE && entry.id().equals(id) ? entry : null;
    }

    private static boolean covers(@Nullable Entry charge, Instruction refund, long now) {
        return charge != null
                && charge.statusAt(now) == Status.SUCCEEDED
                && refund.amount() <= charge.instruction().amount();
    }
}
