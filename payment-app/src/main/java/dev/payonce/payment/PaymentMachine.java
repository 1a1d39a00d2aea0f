package dev.payonce.payment;

import static dev.payonce.payment.LedgerInput.LONG_AGO;
import static dev.payonce.payment.Outcome.Type.PAYMENT_CANCELLED;
import static dev.payonce.payment.Outcome.Type.PAYMENT_COMPLETED;
import static dev.payonce.payment.Outcome.Type.PAYMENT_FAILED;
import static dev.payonce.payment.Outcome.Type.PAYMENT_REFUNDED;
import static dev.payonce.payment.Outcome.Type.REFUND_FAILED;
import static dev.payonce.payment.Refusals.CANCELLED_ELSEWHERE;
import static dev.payonce.payment.Refusals.EXTERNAL_ORDER;
import static dev.payonce.payment.Refusals.MAY_BE_REFUNDED;
import static dev.payonce.payment.Refusals.PARTIAL_CANCELLATION;
import static dev.payonce.payment.Refusals.PARTLY_CANCELLED;
import static dev.payonce.payment.Refusals.SNAPSHOT_ROW;
import static dev.payonce.payment.Refusals.conflict;

import dev.payonce.payment.LedgerInput.Origin;
import dev.payonce.payment.State.Cancellation;
import dev.payonce.payment.State.Cancelled;
import dev.payonce.payment.State.Charging;
import dev.payonce.payment.State.Completed;
import dev.payonce.payment.State.External;
import dev.payonce.payment.State.Failed;
import dev.payonce.payment.State.Open;
import dev.payonce.payment.State.Order;
import dev.payonce.payment.State.RefundFailed;
import dev.payonce.payment.State.Refunded;
import dev.payonce.payment.State.Refunding;
import dev.payonce.payment.State.Unseen;
import dev.payonce.payment.TransferMachine.Declined;
import dev.payonce.payment.TransferMachine.Moved;
import dev.payonce.payment.TransferMachine.Progress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A payment's whole life, as a pure function.
 *
 * <pre>
 * Unseen       ── created ───▶ Charging, or Completed if free, or External if not ours to charge
 *              ── cancelled ─▶ Waiting if it has a deadline or two spellings, else Cancelled, or External if not ours
 *                              to undo
 *              ── imported ──▶ Completed, as also from Waiting and External
 * Waiting      ── created ───▶ Cancelled; External if not ours to charge; as from Unseen if only part is cancelled
 *              ── cancelled ─▶ as from Unseen
 *              ── deadline ──▶ External
 * Charging     ── bank ──────▶ Completed or Failed; a cancellation waits for that, and then applies
 * Completed    ── cancelled ─▶ Refunding, or Cancelled if free
 * Failed       ── cancelled ─▶ Cancelled
 * Refunding    ── bank ──────▶ Refunded or RefundFailed
 * RefundFailed ── operator ──▶ Refunding
 * External     ── operator ──▶ Charging, or as from Unseen
 * </pre>
 *
 * An order that may have been charged at any time is Charging even if it is cancelled, and then only looked up.
 * A cancellation that states less than the price of an order that is Charging or Completed is refused, and moves nothing.
 */
public final class PaymentMachine {
    private final PaymentIds ids;
    private final TransferMachine transfers;
    private final Inquiries inquiries;

    public PaymentMachine(PaymentIds ids, BankTerms terms) {
        this(new Inquiries(new TransferMachine(ids, terms), false));
    }

    private PaymentMachine(Inquiries inquiries) {
        this.inquiries = inquiries;
        this.transfers = inquiries.transfers();
        this.ids = transfers.ids();
    }

    /** One that also doubts the payments that were stored before the rest of the ledger was lost. It only asks more. */
    public PaymentMachine onIncompleteLedger() {
        return new PaymentMachine(new Inquiries(transfers, true));
    }

    public BankTerms terms() {
        return transfers.terms();
    }

    /** For an input that has no {@link Place}. */
    public Decision decide(Payment payment, LedgerInput input, long now) {
        return decide(payment, input, null, now);
    }

    public Decision decide(Payment payment, LedgerInput input, @Nullable Place place, long now) {
        if (payment.state().order() != null) {
            return judge(payment, input, now);
        }
        return new WaitingRoom(payment, now, (current, admitted) -> judge(current, admitted, now)).decide(input, place);
    }

    /** For a payment that is due while it waits for its order. */
    public Decision overdue(Payment payment) {
        return WaitingRoom.overdue(payment, (State.Waiting) payment.state());
    }

    private Decision judge(Payment payment, LedgerInput input, long now) {
        Draft draft = new Draft(payment, ids, now);
        if (input instanceof LedgerInput.Delivery delivery) {
            if (delivery.event() instanceof OrderEvent.Created created) {
                onCreated(draft, created, delivery);
            } else if (delivery.event() instanceof OrderEvent.Cancelled cancelled) {
                onCancelled(draft, cancelled, delivery);
            }
        } else if (input instanceof LedgerInput.OperatorRequest request) {
            onOperatorRequest(draft, request);
        } else if (input instanceof LedgerInput.Import charge) {
            onImport(draft, payment, charge);
        } else if (input instanceof LedgerInput.Permit permit && payment.state() instanceof Open open) {
            draft.become(open.with(transfers.permitted(open.transfer(), permit, now)));
        } else if (input instanceof LedgerInput.Command command) {
            Decision decision = judge(payment, command.delivery(), now);
            return command.request() == null
                    ? decision
                    : Replies.toCommand(decision, command.delivery().event().eventId(), command.request());
        } else if (input instanceof LedgerInput.UnreadableCommand unreadable) {
            Reply reply = Reply.refusing(unreadable.request(), null, unreadable.reason());
            return new Decision(payment, List.of(new Decision.Answer(reply)));
        }
        return draft.decision();
    }

    public Decision decide(Payment payment, BankCall call, BankAnswer answer, Moment moment) {
        Draft draft = new Draft(payment, ids, moment.now());
        if (payment.state() instanceof Open open
                && open.transfer().legInQuestion() == call.subject().leg()) {
            onProgress(draft, open, inquiries.answered(draft, open.transfer(), call, answer, moment));
        }
        return draft.decision();
    }

    /** Records that an operator replayed one of this order's dead letters. */
    public Decision replayed(Payment payment, long now) {
        return new Decision(payment.noting(new Step(now, Step.Kind.OPERATOR, "replay_dead_letter")), List.of());
    }

    /** The call to make for an open payment that is due. */
    public BankCall nextCall(String orderId, Open open, long now) {
        Transfer transfer = open.transfer();
        int leg = transfer.legInQuestion();
        String reference = ids.reference(orderId, leg);
        Order order = open.order();
        BankCall.Subject subject = open instanceof Refunding refunding
                ? new BankCall.Refund(orderId, leg, reference, order.amount(), refunding.chargeId())
                : new BankCall.Charge(orderId, reference, order.amount(), order.payer());
        return inquiries.nextCall(transfer, subject, now);
    }

    private void onCreated(Draft draft, OrderEvent.Created created, LedgerInput.Delivery delivery) {
        Origin origin = delivery.origin();
        Order known = draft.state().order();
        if (known != null) {
            if (!known.isRepeatedBy(created)) {
                refuseIfOurs(draft, origin, conflict(known, created));
            }
        } else if (draft.state() instanceof Cancelled cancelled) {
            if (cancelled.stated() != null && cancelled.stated().isBelow(created.amount())) {
                refuseIfOurs(draft, origin, PARTLY_CANCELLED);
            }
        } else if (draft.state() instanceof External external) {
            setAside(draft, external.with(created), origin);
            if (origin == Origin.LIVE) {
                draft.refuse(CANCELLED_ELSEWHERE);
            }
        } else if (draft.state() instanceof Unseen && origin != Origin.LIVE) {
            setAside(draft, new External(created, null), origin);
        } else if (draft.state() instanceof Unseen) {
            charge(draft, created, delivery.datedAt(), delivery.terms());
        }
    }

    private void charge(Draft draft, OrderEvent.Created created, long datedAt, @Nullable BankTerms terms) {
        Order order = new Order(created.amount(), created.payer());
        draft.note(Step.Kind.ORDERED, null);
        if (order.amount().isZero()) {
            draft.become(new Completed(order, null)).tell(PAYMENT_COMPLETED, created.eventId(), null);
        } else {
            Transfer transfer = Transfer.begin(Transfer.CHARGE, datedAt, terms, draft.now());
            draft.become(new Charging(order, created.eventId(), transfer, null));
        }
    }

    /** The previous system has told the saga of its own charge. */
    private static void onImport(Draft draft, Payment payment, LedgerInput.Import charge) {
        Optional<String> conflict = charge.conflictWith(payment);
        if (conflict.isPresent()) {
            if (payment.history().stream().noneMatch(step -> conflict.get().equals(step.note()))) {
                draft.note(Step.Kind.IMPORT_REFUSED, conflict.get());
            }
        } else if (!charge.isIn(payment)) {
            boolean cancelledElsewhere = payment.state() instanceof External external && external.cancelledElsewhere();
            draft.become(new Completed(charge.order(), charge.chargeId(), cancelledElsewhere));
            draft.note(Step.Kind.IMPORTED, null);
        }
    }

    private void onCancelled(Draft draft, OrderEvent.Cancelled cancelled, LedgerInput.Delivery delivery) {
        Origin origin = delivery.origin();
        State state = draft.state();
        Cancellation cancellation = new Cancellation(cancelled.eventId(), delivery.datedAt(), delivery.terms());
        if (state instanceof Unseen && origin != Origin.LIVE) {
            setAside(draft, new External(null, cancellation.eventId(), cancelled.amount(), true), origin);
        } else if (state instanceof External external) {
            if (external.cancelledBy() == null) {
                draft.note(Step.Kind.CANCEL_REQUESTED, null);
            }
            draft.become(external.cancelled(cancellation.eventId(), cancelled.amount(), origin != Origin.LIVE));
            refuseIfOurs(draft, origin, EXTERNAL_ORDER);
        } else if (state instanceof Completed paid
                && paid.order().imported()
                && (origin != Origin.LIVE || paid.cancelledElsewhere())) {
            draft.become(new Completed(paid.order(), paid.chargeId(), true));
            refuseIfOurs(draft, origin, MAY_BE_REFUNDED);
        } else if (state instanceof Unseen) {
            draft.note(Step.Kind.CANCEL_REQUESTED, null);
            draft.become(new Cancelled(null, cancelled.amount()))
                    .tell(PAYMENT_CANCELLED, cancelled.eventId(), whyUnpaid(state));
        } else if (wouldRefundMore(state, cancelled)) {
            refuseIfOurs(draft, origin, PARTIAL_CANCELLATION);
        } else if (state instanceof Charging charging && charging.cancellation() == null) {
            draft.become(charging.cancelled(cancellation));
            draft.note(Step.Kind.CANCEL_REQUESTED, null);
        } else if (state instanceof Completed || state instanceof Failed) {
            draft.note(Step.Kind.CANCEL_REQUESTED, null);
            undo(draft, cancellation);
        }
    }

    /** An open charge counts as paid, so that the refund does not depend on when an owner got the bank's answer. */
    private static boolean wouldRefundMore(State state, OrderEvent.Cancelled cancelled) {
        return state instanceof Charging charging
                ? charging.cancellation() == null
                        && cancelled.isForLessThan(charging.order().amount())
                : state instanceof Completed completed
                        && cancelled.isForLessThan(completed.order().amount());
    }

    private void undo(Draft draft, Cancellation cancellation) {
        State state = draft.state();
        if (state instanceof Completed completed && completed.chargeId() != null) {
            Transfer refund =
                    Transfer.begin(Transfer.FIRST_REFUND, cancellation.datedAt(), cancellation.terms(), draft.now());
            draft.become(new Refunding(completed.order(), completed.chargeId(), cancellation.eventId(), refund));
        } else {
            draft.become(new Cancelled(state.order()))
                    .tell(PAYMENT_CANCELLED, cancellation.eventId(), whyUnpaid(state));
        }
    }

    private void onProgress(Draft draft, Open open, Progress progress) {
        if (progress instanceof Moved moved) {
            draft.note(moved.alarm());
        }
        if (progress instanceof TransferMachine.StillOpen still) {
            draft.become(open.with(still.transfer())).note(still.step());
        } else if (progress instanceof TransferMachine.NeedsPermit needs) {
            draft.become(open.with(needs.transfer())).askPermit(needs.transfer());
        } else if (open instanceof Charging charging) {
            onChargeSettled(draft, charging, progress);
        } else if (open instanceof Refunding refunding) {
            onRefundSettled(draft, refunding, progress);
        }
    }

    private void onChargeSettled(Draft draft, Charging charging, Progress progress) {
        if (progress instanceof Moved moved) {
            draft.become(new Completed(charging.order(), moved.bankId()));
            draft.tell(PAYMENT_COMPLETED, charging.createdBy(), null);
        } else if (progress instanceof Declined declined) {
            draft.become(new Failed(charging.order(), declined.bankId(), declined.reason()));
            draft.tell(PAYMENT_FAILED, charging.createdBy(), declined.reason());
        }
        if (charging.cancellation() != null) {
            undo(draft, charging.cancellation());
        }
    }

    private void onRefundSettled(Draft draft, Refunding refunding, Progress progress) {
        Order order = refunding.order();
        String cancelledBy = refunding.cancelledBy();
        if (progress instanceof Moved moved) {
            draft.become(new Refunded(order, refunding.chargeId(), moved.bankId()));
            draft.tell(PAYMENT_REFUNDED, cancelledBy, null);
        } else if (progress instanceof Declined declined) {
            int leg = refunding.transfer().leg();
            draft.become(new RefundFailed(order, refunding.chargeId(), cancelledBy, leg, declined.reason()));
            draft.tell(REFUND_FAILED, cancelledBy, declined.reason());
        }
    }

    private void onOperatorRequest(Draft draft, LedgerInput.OperatorRequest request) {
        if (!request.appliesTo(draft.state())) {
            return;
        }
        String action = request.action().name().toLowerCase(Locale.ROOT);
        draft.note(new Step(request.requestedAt(), Step.Kind.OPERATOR, action));
        Optional<String> objection = request.objectionIn(draft.state());
        if (objection.isPresent()) {
            draft.note(Step.Kind.ACTION_REFUSED, objection.get());
        } else if (draft.state() instanceof External external) {
            release(draft, external);
        } else if (draft.state() instanceof RefundFailed failed) {
            // Of two requests, an old owner may act on another than we do, so neither can date the window.
            Transfer retry = Transfer.begin(failed.leg() + 1, LONG_AGO, null, draft.now());
            draft.become(new Refunding(failed.order(), failed.chargeId(), failed.cancelledBy(), retry));
        } else if (draft.state() instanceof Open open) {
            switch (request.action()) {
                case CONFIRM_SUCCEEDED ->
                    draft.become(
                            open.with(transfers.askedAgain(open.transfer().claiming(request.note()), draft.now())));
                case CONFIRM_DECLINED ->
                    draft.become(open.with(transfers.writtenOff(open.transfer(), request.note(), draft.now())));
                default -> draft.become(open.with(transfers.askedAgain(open.transfer(), draft.now())));
            }
        }
    }

    private void release(Draft draft, External external) {
        OrderEvent.Created created = external.created();
        if (external.cancelledBy() == null) {
            if (created != null) {
                charge(draft, created, LONG_AGO, null);
            }
            return;
        }
        Cancellation cancellation = new Cancellation(external.cancelledBy(), LONG_AGO);
        boolean free = created != null && created.amount().isZero();
        if (created != null
                && !free
                && (external.stated() == null || !external.stated().isBelow(created.amount()))) {
            charge(draft, created, LONG_AGO, null);
            draft.become(((Charging) draft.state()).cancelled(cancellation));
        } else if (free || !inquiries.incomplete()) {
            undo(draft, cancellation);
        } else {
            draft.note(
                    Step.Kind.ACTION_REFUSED,
                    "The ledger is incomplete, so this order may have been charged. To have"
                            + " the bank asked, send the order and a cancellation of all of it, and release it then.");
        }
    }

    private static void setAside(Draft draft, External external, Origin origin) {
        draft.become(external).note(Step.Kind.EXTERNAL, origin == Origin.SNAPSHOT ? "snapshot" : null);
        if (origin == Origin.SNAPSHOT) {
            draft.refuse(SNAPSHOT_ROW);
        }
    }

    /** The previous system has answered what is from before {@code CHARGE_FROM}. */
    private static void refuseIfOurs(Draft draft, Origin origin, Refusal refusal) {
        if (origin != Origin.BEFORE_CHARGE_FROM) {
            draft.refuse(refusal);
        }
    }

    private static String whyUnpaid(State state) {
        if (state.order() == null) {
            return "unknown_order";
        } else if (state instanceof Completed) {
            return "free_order";
        }
        return state instanceof Failed ? "charge_failed" : "never_charged";
    }
}
