package dev.payonce.format;

import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Money;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payment;
import dev.payonce.payment.ReplyRequest;
import dev.payonce.payment.State;
import dev.payonce.payment.State.Order;
import dev.payonce.payment.Step;
import java.util.ArrayList;
import java.util.List;

/** A value of the {@code payments} store, whose key is the order id as UTF-8. */
public final class PaymentFormat {
    private static final int VERSION = 1;

    private static final int EXTERNAL = 0;
    private static final int CHARGING = 1;
    private static final int COMPLETED = 2;
    private static final int FAILED = 3;
    private static final int CANCELLED = 4;
    private static final int REFUNDING = 5;
    private static final int REFUNDED = 6;
    private static final int REFUND_FAILED = 7;
    private static final int WAITING = 8;
    private static final int CANCELLED_WITH_AMOUNT = 9;
    private static final int EXTERNAL_IN_DETAIL = 10;
    private static final int COMPLETED_CANCELLED_ELSEWHERE = 11;

    /** Stands before an order, where no amount can be negative. */
    private static final int IMPORTED = -1;

    private PaymentFormat() {}

    public static byte[] write(Payment payment) {
        Writer out = new Writer(VERSION);
        writeState(out, payment.state());
        out.number(payment.history().size());
        long previous = 0;
        for (Step step : payment.history()) {
            out.number(step.at() - previous).choice(step.kind()).text(step.note());
            previous = step.at();
        }
        // Uncounted, so that a payment for which no command waits has no byte more.
        for (ReplyRequest request : payment.unanswered()) {
            ReplyRequestFormat.write(out, request);
        }
        return out.toBytes();
    }

    public static Payment read(String orderId, byte[] bytes) {
        Reader in = new Reader(bytes, "payment", VERSION);
        State state = readState(in, orderId);
        List<Step> history = new ArrayList<>();
        long at = 0;
        for (int left = in.count(); left > 0; left--) {
            at += in.number();
            history.add(new Step(at, in.choice(Step.Kind.values()), in.optionalText()));
        }
        List<ReplyRequest> waiting = new ArrayList<>(0);
        while (in.hasMore()) {
            waiting.add(ReplyRequestFormat.read(in));
        }
        return new Payment(orderId, state, history, waiting);
    }

    private static void writeState(Writer out, State state) {
        if (state instanceof State.Completed completed) {
            order(
                            out.number(completed.cancelledElsewhere() ? COMPLETED_CANCELLED_ELSEWHERE : COMPLETED),
                            completed.order())
                    .text(completed.chargeId());
        } else if (state instanceof State.Charging charging) {
            TransferFormat.write(
                    order(out.number(CHARGING), charging.order()).text(charging.createdBy()), charging.transfer());
            State.Cancellation cancellation = charging.cancellation();
            out.flag(cancellation != null);
            if (cancellation != null) {
                TransferFormat.write(out, cancellation);
            }
        } else if (state instanceof State.Failed failed) {
            order(out.number(FAILED), failed.order()).text(failed.chargeId()).text(failed.reason());
        } else if (state instanceof State.Cancelled cancelled) {
            out.number(cancelled.stated() == null ? CANCELLED : CANCELLED_WITH_AMOUNT)
                    .flag(cancelled.order() != null);
            if (cancelled.order() != null) {
                order(out, cancelled.order());
            }
            if (cancelled.stated() != null) {
                out.statedAmount(cancelled.stated());
            }
        } else if (state instanceof State.Refunding refunding) {
            order(out.number(REFUNDING), refunding.order()).text(refunding.chargeId());
            TransferFormat.write(out.text(refunding.cancelledBy()), refunding.transfer());
        } else if (state instanceof State.Refunded refunded) {
            order(out.number(REFUNDED), refunded.order())
                    .text(refunded.chargeId())
                    .text(refunded.refundId());
        } else if (state instanceof State.RefundFailed failed) {
            order(out.number(REFUND_FAILED), failed.order()).text(failed.chargeId());
            out.text(failed.cancelledBy()).number(failed.leg()).text(failed.reason());
        } else if (state instanceof State.External external) {
            OrderEvent.Created created = external.created();
            boolean inDetail = external.stated() != null || external.cancelledElsewhere();
            out.number(inDetail ? EXTERNAL_IN_DETAIL : EXTERNAL).flag(created != null);
            if (created != null) {
                out.text(created.eventId()).money(created.amount()).payer(created.payer());
            }
            out.text(external.cancelledBy());
            if (inDetail) {
                out.statedAmount(external.stated()).flag(external.cancelledElsewhere());
            }
        } else if (state instanceof State.Waiting waiting) {
            waiting(out.number(WAITING), waiting);
        } else {
            throw new IllegalArgumentException("An unseen order is never stored");
        }
    }

    private static State readState(Reader in, String orderId) {
        int tag = in.count();
        return switch (tag) {
            case COMPLETED, COMPLETED_CANCELLED_ELSEWHERE ->
                new State.Completed(order(in), in.optionalText(), tag != COMPLETED);
            case CHARGING ->
                new State.Charging(
                        order(in),
                        in.text(),
                        TransferFormat.read(in),
                        in.flag() ? TransferFormat.readCancellation(in) : null);
            case FAILED -> new State.Failed(order(in), in.optionalText(), in.text());
            case CANCELLED -> new State.Cancelled(in.flag() ? order(in) : null);
            case REFUNDING -> new State.Refunding(order(in), in.text(), in.text(), TransferFormat.read(in));
            case REFUNDED -> new State.Refunded(order(in), in.text(), in.text());
            case REFUND_FAILED -> new State.RefundFailed(order(in), in.text(), in.text(), in.count(), in.text());
            case EXTERNAL, EXTERNAL_IN_DETAIL ->
                new State.External(
                        in.flag() ? new OrderEvent.Created(in.text(), orderId, in.money(), in.payer()) : null,
                        in.optionalText(),
                        tag == EXTERNAL ? null : in.statedAmount(),
                        tag != EXTERNAL && in.flag());
            case WAITING -> waiting(in, orderId);
            case CANCELLED_WITH_AMOUNT -> new State.Cancelled(in.flag() ? order(in) : null, in.statedAmount());
            default -> throw new IllegalStateException("Unknown payment state " + tag);
        };
    }

    private static void waiting(Writer out, State.Waiting waiting) {
        out.number(waiting.requests().size());
        for (State.Held held : waiting.requests()) {
            EnvelopeFormat.write(out, Envelope.of(held.request(), held.place()));
            out.number(held.since());
        }
        out.flag(waiting.copy() != null);
        if (waiting.copy() != null) {
            EnvelopeFormat.writeInput(out, waiting.copy());
        }
        out.flag(waiting.overdue());
    }

    private static State.Waiting waiting(Reader in, String orderId) {
        List<State.Held> requests = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            Envelope held = EnvelopeFormat.read(in, orderId);
            requests.add(new State.Held((LedgerInput.Request) held.input(), held.source(), in.number()));
        }
        return new State.Waiting(
                requests, in.flag() ? (LedgerInput.Delivery) EnvelopeFormat.readInput(in, orderId) : null, in.flag());
    }

    private static Writer order(Writer out, Order order) {
        if (order.imported()) {
            out.number(IMPORTED);
        }
        return out.money(order.amount()).payer(order.payer());
    }

    private static Order order(Reader in) {
        long first = in.number();
        boolean imported = first == IMPORTED;
        return new Order(imported ? in.money() : Money.of(first, in.text()), in.payer(), imported);
    }
}
