package dev.payonce.simulation;

import dev.payonce.bank.ChargeReport;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What the bank does with a request that has reached it: its idempotency keys, in front of its {@link Books}. */
final class ModelBank {
    private record Key(BankCall.Subject body, BankAnswer replay, long busyUntil, long forgottenAt) {}

    private final World world;
    private final Books books;
    private final Map<String, Key> keys = new HashMap<>();
    private final Set<String> refusedReferences = new HashSet<>();

    ModelBank(World world, Books books) {
        this.world = world;
        this.books = books;
    }

    /** Whatever this does shows in look-ups within {@code showsWithin}. */
    BankAnswer receive(BankCall call, long showsWithin) {
        if (!(call instanceof BankCall.Send send)) {
            return books.lookUp(call.subject().reference());
        }
        // Ahead of the key, so that a 400 can hide what an earlier call did.
        if (refuses(send.subject())) {
            // Orders with one code make a run, which waits for another order's success. In the end none may come.
            String code =
                    world.isStormy() ? "invalid" : "invalid_" + send.subject().orderId();
            return new BankAnswer.Refused(code);
        }
        Key key = keys.get(send.key());
        if (key != null && world.now() < key.forgottenAt()) {
            return replay(key, send);
        } else if (key != null) {
            world.saw(Sight.KEY_FORGOTTEN);
        }
        return execute(send, world.strikes(Fault.SHOWS_LATE) ? world.dice.upTo(showsWithin) : 0);
    }

    ChargeReport fetch(String chargeId) {
        return books.fetch(chargeId);
    }

    private boolean refuses(BankCall.Subject subject) {
        Fault refusal = books.hides(subject.reference()) ? Fault.REFUSED_BEFORE_AN_ENTRY_SHOWS : Fault.REFUSED;
        if (world.strikes(refusal) && refusedReferences.add(subject.reference())) {
            books.refuse(subject);
        }
        return refusedReferences.contains(subject.reference());
    }

    private BankAnswer replay(Key key, BankCall.Send send) {
        if (!key.body().equals(send.subject())) {
            throw new Broken("SameBody: key " + send.key() + " came with two bodies");
        } else if (world.now() < key.busyUntil()) {
            world.saw(Sight.KEY_IN_USE);
            return new BankAnswer.KeyInUse();
        }
        world.saw(Sight.KEY_REPLAYED);
        return key.replay();
    }

    private BankAnswer execute(BankCall.Send send, long hiddenFor) {
        long now = world.now();
        BankAnswer stored = new BankAnswer.ErrorReplayed();
        if (!world.strikes(Fault.ERROR_STORED)) {
            BankAnswer entry = books.execute(send.subject(), now + hiddenFor);
            stored = world.strikes(Fault.ERROR_STORED_AFTER_EXECUTING) ? stored : entry;
        }
        long grace = world.dice.chance(0.25) ? world.dice.upTo(world.terms.keyLifetime()) : 0;
        long forgottenAt = now + world.terms.keyLifetime() + grace;
        keys.put(send.key(), new Key(send.subject(), stored, now + world.dice.upTo(hiddenFor), forgottenAt));
        return stored instanceof BankAnswer.ErrorReplayed ? new BankAnswer.Unknown("HTTP 500") : stored;
    }
}
