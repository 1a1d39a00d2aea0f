package dev.payonce.simulation;

import dev.payonce.bank.ChargeReport;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankAnswer.Entry;
import dev.payonce.payment.BankAnswer.Standing;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Money;
import dev.payonce.promises.Booked;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the bank has done. It guards nobody: it books a second charge, or a second refund, as readily as the first. */
final class Books {
    private static final class Line {
        final String id;
        final BankCall.Subject subject;
        final long visibleAt;
        Standing standing;

        Line(String id, BankCall.Subject subject, long visibleAt) {
            this.id = id;
            this.subject = subject;
            this.visibleAt = visibleAt;
        }

        Entry entry() {
            return new Entry(id, subject.amount().minor(), subject.amount().currencyCode(), standing, null);
        }
    }

    private final World world;
    private final Judge judge;
    private final List<Line> lines = new ArrayList<>();
    private final Map<String, Money> chargedBefore = new HashMap<>();

    Books(World world, Judge judge) {
        this.world = world;
        this.judge = judge;
    }

    Entry execute(BankCall.Subject subject, long visibleAt) {
        Line line = new Line("bank-" + lines.size(), subject, visibleAt);
        lines.add(line);
        if (world.strikes(Fault.PENDING)) {
            set(line, Standing.PENDING);
            world.after(world.dice.upTo(2 * world.terms.keyLifetime()), () -> decide(line));
        } else {
            decide(line);
        }
        return line.entry();
    }

    /** The previous system has its own references, so no look-up of ours shows this charge. */
    void chargedByThePreviousSystem(String orderId, Money amount) {
        chargedBefore.put(orderId, amount);
        bookOld(Booked.Kind.CHARGE, orderId);
    }

    void refundedByThePreviousSystem(String orderId) {
        bookOld(Booked.Kind.REFUND, orderId);
    }

    boolean wasChargedBefore(String orderId) {
        return chargedBefore.containsKey(orderId);
    }

    /** The line for this order in the previous system's export. */
    LedgerInput.Import oldCharge(String orderId) {
        return new LedgerInput.Import(orderId, chargedBefore.get(orderId), "old-" + orderId);
    }

    private void bookOld(Booked.Kind kind, String orderId) {
        LedgerInput.Import charge = oldCharge(orderId);
        boolean refund = kind == Booked.Kind.REFUND;
        judge.booked(new Booked(
                refund ? "old-refund-" + orderId : charge.chargeId(),
                kind,
                orderId,
                refund ? charge.chargeId() : null,
                charge.amount().minor(),
                charge.amount().currencyCode(),
                Booked.Status.SUCCEEDED,
                false));
    }

    void refuse(BankCall.Subject subject) {
        if (truthOf(subject.orderId(), subject.leg()).isPresent()) {
            world.saw(Sight.REFUSED_AFTER_MONEY_MOVED);
        }
        report("refused-" + subject.leg(), subject, Booked.Status.REFUSED);
    }

    BankAnswer lookUp(String reference) {
        if (hides(reference)) {
            world.saw(Sight.LOOK_UP_MISSED_A_HIDDEN_ENTRY);
        }
        return new BankAnswer.Found(under(reference)
                .filter(line -> line.visibleAt <= world.now())
                .map(Line::entry)
                .toList());
    }

    ChargeReport fetch(String chargeId) {
        return lines.stream()
                .filter(line -> line.id.equals(chargeId) && line.subject instanceof BankCall.Charge)
                .<ChargeReport>map(line -> new ChargeReport.Known(
                        line.id,
                        line.subject.reference(),
                        line.subject.amount().minor(),
                        line.subject.amount().currencyCode(),
                        line.standing))
                .findFirst()
                .orElseGet(ChargeReport.NoSuchCharge::new);
    }

    /** Of any order's charge or refund, or of none. */
    String anyId() {
        return "bank-" + world.dice.below(lines.size() + 1);
    }

    boolean hides(String reference) {
        return under(reference).anyMatch(line -> line.visibleAt > world.now());
    }

    /** What an operator learns by ringing the bank. */
    Optional<Entry> truthOf(String orderId, int leg) {
        return lines.stream()
                .filter(line -> line.subject.orderId().equals(orderId) && line.subject.leg() == leg)
                .findFirst()
                .map(Line::entry);
    }

    /** Of what we have charged. */
    boolean holdsMoneyOf(String orderId) {
        int held = 0;
        for (Line line : lines) {
            if (line.subject.orderId().equals(orderId) && line.subject instanceof BankCall.Charge) {
                held += line.standing == Standing.DECLINED ? 0 : 1;
            } else if (line.subject.orderId().equals(orderId)) {
                held -= line.standing == Standing.SUCCEEDED ? 1 : 0;
            }
        }
        return held > 0;
    }

    private Stream<Line> under(String reference) {
        return lines.stream().filter(line -> line.subject.reference().equals(reference));
    }

    private void decide(Line line) {
        set(line, world.strikes(Fault.DECLINED) ? Standing.DECLINED : Standing.SUCCEEDED);
    }

    private void set(Line line, Standing standing) {
        line.standing = standing;
        report(line.id, line.subject, Booked.Status.valueOf(standing.name()));
    }

    private void report(String id, BankCall.Subject subject, Booked.Status status) {
        String chargeId = subject instanceof BankCall.Refund refund ? refund.chargeId() : null;
        if (chargeId != null && wasChargedBefore(subject.orderId())) {
            world.saw(Sight.IMPORTED_CHARGE_REFUNDED);
        }
        judge.booked(new Booked(
                id,
                chargeId == null ? Booked.Kind.CHARGE : Booked.Kind.REFUND,
                subject.orderId(),
                chargeId,
                subject.amount().minor(),
                subject.amount().currencyCode(),
                status));
    }
}
