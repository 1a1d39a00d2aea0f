package dev.payonce.cli.reconcile;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.payonce.cli.reconcile.Difference.Kind;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.Money;
import dev.payonce.payment.Payment;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.State;
import dev.payonce.payment.Step;
import dev.payonce.payment.Transfer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes every line of a statement, then every payment of the ledger, and then reports. */
public final class Reconciliation {

    private static final String REFUNDS = " refunds";

    /**
     * The result.
     *
     * @param unsettled charges and refunds that are open in the ledger, and so cannot be judged yet
     * @param others lines of other namespaces, and of orders that another system was to charge
     */
    public record Report(long matched, long unsettled, long others, List<Difference> differences) {}

    private final PaymentIds ids;
    private final Instant from;
    private final Instant until;
    private final Map<String, List<Line>> byReference = new HashMap<>();
    private final Map<String, List<Line>> byOrderId = new HashMap<>();
    private final Map<String, Line> foreignById = new HashMap<>();
    private final Set<Line> importedLines = new HashSet<>();
    private final List<Difference> differences = new ArrayList<>();
    private long matched;
    private long unsettled;
    private long others;

    /** The statement is expected to hold what was settled from {@code from} up to, but not at, {@code until}. */
    public Reconciliation(PaymentIds ids, Instant from, Instant until) {
        this.ids = ids;
        this.from = from;
        this.until = until;
    }

    public void add(Line line) {
        if (line.standing() == BankAnswer.Standing.DECLINED) {
            return;
        }
        PaymentIds.Reference ours = PaymentIds.parse(line.reference()).orElse(null);
        if (ours == null) {
            foreignById.put(line.id(), line);
            byOrderId
                    .computeIfAbsent(line.orderId(), first -> new ArrayList<>(1))
                    .add(line);
        } else if (ours.namespace() != null && !ours.namespace().equalsIgnoreCase(ids.namespace())) {
            others++;
        } else {
            byReference
                    .computeIfAbsent(ours.ofCharge() + (ours.isRefund() ? REFUNDS : ""), first -> new ArrayList<>(1))
                    .add(line);
        }
    }

    public void check(Payment payment) {
        State state = payment.state();
        String reference = ids.reference(payment.orderId(), Transfer.CHARGE);
        boolean imported = state.order() != null && state.order().imported();
        boolean charged = payment.chargeId().isPresent() && !(state instanceof State.Failed) && !imported;
        compare(new Leg(payment, false, charged, state instanceof State.Charging), byReference.remove(reference));
        compare(
                new Leg(payment, true, state instanceof State.Refunded, state instanceof State.Open),
                byReference.remove(reference + REFUNDS));
        List<Line> elsewhere = requireNonNullElse(byOrderId.remove(payment.orderId()), List.of());
        // An imported charge may be older than the statement, so it is never missed.
        Line old = imported ? foreignById.get(payment.chargeId().orElseThrow()) : null;
        if (old != null) {
            importedLines.add(old);
            compare(new Leg(payment, false, true, false), List.of(old));
        }
        if (state instanceof State.External || imported) {
            others += elsewhere.stream().filter(line -> !line.equals(old)).count();
        } else if (!elsewhere.isEmpty()) {
            differ(
                    charged ? Kind.DOUBLED : Kind.MISSING_IN_LEDGER,
                    payment,
                    "money moved under a reference that is not ours: " + list(elsewhere));
        }
    }

    public Report report() {
        List<Difference> all = new ArrayList<>(differences);
        Stream.concat(byReference.values().stream(), byOrderId.values().stream())
                .flatMap(List::stream)
                .filter(line -> !importedLines.contains(line))
                .forEach(line -> all.add(new Difference(
                        Kind.MISSING_IN_LEDGER, "reference " + line.reference(), "no payment accounts for " + line)));
        all.sort(Comparator.comparing(Difference::kind).thenComparing(Difference::subject));
        return new Report(matched, unsettled, others, all);
    }

    /** A payment's charge or its refund: whether the ledger says that it moved money, or that it still may. */
    private record Leg(Payment payment, boolean isRefund, boolean moved, boolean open) {
        String name() {
            return isRefund ? "refund" : "charge";
        }

        Money amount() {
            return requireNonNull(payment.state().order()).amount();
        }

        boolean isFor(Line line) {
            return (isRefund ? Math.abs(line.minor()) : line.minor()) == amount().minor()
                    && line.currency().equals(amount().currency());
        }

        Optional<Instant> settledAt() {
            return payment.history().stream()
                    .filter(step -> step.kind() == (isRefund ? Step.Kind.REFUNDED : Step.Kind.COMPLETED))
                    .map(step -> Instant.ofEpochMilli(step.at()))
                    .findFirst();
        }
    }

    private void compare(Leg leg, @Nullable List<Line> lines) {
        Payment payment = leg.payment();
        if (lines == null) {
            if (leg.moved()
                    && leg.settledAt()
                            .map(at -> !at.isBefore(from) && at.isBefore(until))
                            .orElse(true)) {
                differ(
                        Kind.MISSING_AT_BANK,
                        payment,
                        "the statement has no %s of %s".formatted(leg.name(), leg.amount()));
            }
            unsettled += leg.open()
                            && leg.isRefund()
                                    == payment.transfer().orElseThrow().isRefund()
                    ? 1
                    : 0;
        } else if (lines.size() > 1) {
            differ(Kind.DOUBLED, payment, "%d %ss: %s".formatted(lines.size(), leg.name(), list(lines)));
        } else if (!leg.moved() && !leg.open()) {
            differ(
                    Kind.MISSING_IN_LEDGER,
                    payment,
                    "it is %s, but %s is a %s".formatted(payment.status().code(), lines.get(0), leg.name()));
        } else if (!leg.isFor(lines.get(0))) {
            differ(
                    Kind.AMOUNT_DIFFERS,
                    payment,
                    "the %s is for %s in the ledger, unlike %s".formatted(leg.name(), leg.amount(), lines.get(0)));
        } else if (leg.open()) {
            unsettled++;
        } else if (lines.get(0).standing() == BankAnswer.Standing.PENDING) {
            differ(Kind.MISSING_AT_BANK, payment, "the %s is still pending on %s".formatted(leg.name(), lines.get(0)));
        } else {
            matched++;
        }
    }

    private void differ(Kind kind, Payment payment, String detail) {
        differences.add(new Difference(kind, "order " + payment.orderId(), detail));
    }

    private static String list(List<Line> lines) {
        return lines.stream().map(Line::toString).collect(Collectors.joining(", "));
    }
}
