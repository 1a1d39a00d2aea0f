package dev.payonce.bank;

import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells a refusal that is about its order from one that any order would get, by what became of the other orders. A
 * refusal stands, and may fail its order, unless it is in doubt:
 *
 * <ul>
 *   <li>It is one of a run: three or more orders got its code, and the bank took none that was sent after them. The
 *       doubt ends when the order is refused again after the bank has taken another, or if the run is still
 *       under ten orders when this one has been refused for ten time-outs: so few may well share a fault.
 *   <li>A run of its code is going on that is so long that nothing earlier counts.
 *   <li>The bank has relented: it has just taken an order that it had refused with this code.
 *   <li>A look-up for the order was turned away too.
 *   <li>This instance does not remember it, so forgetting only ever costs another call.
 * </ul>
 *
 * Calls are known by their number, which counts up as they leave. Not thread-safe.
 */
final class RefusalJudge {
    private static final int RUN = 3;
    private static final int TELLING_RUN = 10;
    private static final int LANDINGS_IN_A_SHORT_RUN = 5;
    private static final int LONG_RUN = 25;
    private static final int MOST_REMEMBERED = 100_000;
    private static final long LONGEST_MEMORY_MILLIS = TimeUnit.DAYS.toMillis(1);
    private static final long NEVER = Long.MIN_VALUE;

    private record Cause(boolean ofRefund, String code) {}

    /** What is known of one cause. */
    private static final class Tally {
        final Cause cause;
        final Deque<Refusal> latest = new ArrayDeque<>();
        int runLength;
        long relentedAt = NEVER;
        long forgetAt;

        Tally(Cause cause) {
            this.cause = cause;
        }
    }

    /** One transfer's refusals for one cause. */
    private static final class Refusal {
        final Tally tally;
        final long firstCall;
        final long firstAt;
        long lastCall;
        long lastAt;
        long forgetAt;
        boolean doubted;
        boolean waitedEnough;
        boolean sentAfterAnotherWasTaken;

        Refusal(Tally tally, long firstCall, long firstAt) {
            this.tally = tally;
            this.firstCall = firstCall;
            this.firstAt = firstAt;
        }
    }

    private final long landingMillis;
    private final Map<Cause, Tally> tallies = new HashMap<>();
    private final Map<String, Refusal> byReference = new HashMap<>();
    private @Nullable Tally lastRun;
    private long lastChargeTaken;
    private long lastTaken;
    private long sweptAt;

    /** {@code landingMillis} is how long a refused order waits before it fails. */
    RefusalJudge(long landingMillis) {
        this.landingMillis = landingMillis;
    }

    void onCall(BankCall call) {
        Refusal earlier = call instanceof BankCall.Send ? of(call) : null;
        if (earlier != null) {
            earlier.sentAfterAnotherWasTaken = lastTakenFor(earlier.tally) > earlier.firstCall;
        }
    }

    /** Gives the answer as the ledger should hear it: a refusal in a run says only that the call did nothing. */
    BankAnswer onAnswer(BankCall call, long number, BankAnswer answer, long now) {
        if (call instanceof BankCall.LookUp) {
            Refusal refusal = answer instanceof BankAnswer.NotExecuted ? of(call) : null;
            if (refusal != null) {
                refusal.doubted = true;
            }
        } else if (answer instanceof BankAnswer.Entry) {
            onTaken(call, number, now);
        } else if (answer instanceof BankAnswer.Refused refused && joinsARun(call, number, refused.reason(), now)) {
            return new BankAnswer.NotExecuted("one order after another is refused as " + refused.reason());
        }
        return answer;
    }

    /** Whether the transfer that this look-up is about was refused for a fault of its own. */
    boolean stands(BankCall.LookUp lookUp, long now) {
        Refusal refusal = of(lookUp);
        if (refusal == null
                || refusal.doubted
                || isALongRun(refusal.tally)
                || refusal.tally.relentedAt >= refusal.lastAt - landingMillis) {
            return false;
        }
        if (lookUp.issuedAt() >= refusal.lastAt + landingMillis) {
            refusal.forgetAt = now + landingMillis;
        }
        return true;
    }

    boolean isInARun() {
        return lastRun != null && isARun(lastRun);
    }

    private void onTaken(BankCall call, long number, long now) {
        lastTaken = Math.max(lastTaken, number);
        if (call.subject() instanceof BankCall.Charge) {
            lastChargeTaken = Math.max(lastChargeTaken, number);
        }
        Refusal earlier = of(call);
        if (earlier != null) {
            byReference.remove(call.subject().reference());
            earlier.tally.relentedAt = now;
            earlier.tally.latest.clear();
        }
    }

    private boolean joinsARun(BankCall call, long number, String code, long now) {
        sweep(now);
        Tally tally = tallies.computeIfAbsent(new Cause(call.subject() instanceof BankCall.Refund, code), Tally::new);
        Refusal refusal = of(call);
        if (refusal == null || !refusal.tally.equals(tally) || refusal.firstAt <= tally.relentedAt) {
            tally.runLength = isARun(tally) ? tally.runLength + 1 : RUN;
            boolean hasRoom = refusal != null || byReference.size() < MOST_REMEMBERED;
            refusal = new Refusal(tally, number, now);
            if (hasRoom) {
                byReference.put(call.subject().reference(), refusal);
            }
        }
        refusal.lastCall = number;
        refusal.lastAt = now;
        refusal.forgetAt = now + LONGEST_MEMORY_MILLIS;
        tally.forgetAt = refusal.forgetAt;
        refusal.doubted = isALongRun(tally);
        tally.latest.remove(refusal);
        if (refusal.sentAfterAnotherWasTaken && !refusal.doubted) {
            return false;
        }
        refusal.waitedEnough =
                tally.runLength < TELLING_RUN && now - refusal.firstAt >= LANDINGS_IN_A_SHORT_RUN * landingMillis;
        tally.latest.addLast(refusal);
        if (tally.latest.size() > RUN) {
            tally.latest.removeFirst();
        }
        if (isARun(tally)) {
            lastRun = tally;
            tally.latest.forEach(member -> member.doubted |= !member.waitedEnough);
        }
        return refusal.doubted;
    }

    private boolean isARun(Tally tally) {
        long taken = lastTakenFor(tally);
        return tally.latest.size() == RUN && tally.latest.stream().allMatch(member -> member.lastCall > taken);
    }

    private boolean isALongRun(Tally tally) {
        return tally.runLength >= LONG_RUN && isARun(tally);
    }

    /** A refund that goes through says nothing for charges, whose failure is for good. */
    private long lastTakenFor(Tally tally) {
        return tally.cause.ofRefund() ? lastTaken : lastChargeTaken;
    }

    private @Nullable Refusal of(BankCall call) {
        return byReference.isEmpty() ? null : byReference.get(call.subject().reference());
    }

    private void sweep(long now) {
        if (Math.abs(now - sweptAt) >= landingMillis) {
            sweptAt = now;
            byReference.values().removeIf(refusal -> refusal.forgetAt < now);
            boolean crowded = tallies.size() > MOST_REMEMBERED;
            tallies.values().removeIf(tally -> crowded || tally.forgetAt < now);
        }
    }
}
