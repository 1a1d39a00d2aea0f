package dev.payonce.format;

import dev.payonce.payment.BankTerms;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Refusal;
import org.jspecify.annotations.Nullable;

/** A value of the repartition topics, whose key is the event id or the order id as UTF-8. */
public final class EnvelopeFormat {
    private static final int VERSION = 1;

    private static final int CREATED = 0;
    private static final int CANCELLED = 1;
    private static final int PERMIT = 2;
    private static final int WAKE = 3;
    private static final int OPERATOR_REQUEST = 4;
    private static final int COMMAND = 5;
    private static final int UNREADABLE_COMMAND = 6;
    private static final int CANCELLED_IN_DETAIL = 7;
    private static final int WITH_DEADLINE = 8;
    private static final int PASSED_ON = 9;
    private static final int OVERDUE = 10;
    private static final int CLAIM = 11;
    private static final int IMPORT = 12;
    private static final int WITH_TERMS = 13;

    private EnvelopeFormat() {}

    /** A request's terms come last, where release 0.1.0 passes over them, so that it can work beside this one. */
    public static byte[] write(Envelope envelope) {
        Writer out = new Writer(VERSION).text(envelope.input().orderId());
        BankTerms terms = envelope.input() instanceof LedgerInput.Request request
                ? request.delivery().terms()
                : null;
        write(out, terms == null ? envelope : under(null, envelope));
        if (terms != null) {
            out.terms(terms);
        }
        return out.toBytes();
    }

    public static Envelope read(byte[] bytes) {
        Reader in = new Reader(bytes, "envelope", VERSION);
        Envelope envelope = read(in, in.text());
        return in.hasMore() ? under(in.terms(), envelope) : envelope;
    }

    private static Envelope under(@Nullable BankTerms terms, Envelope envelope) {
        LedgerInput.Request request = (LedgerInput.Request) envelope.input();
        return new Envelope(request.with(request.delivery().under(terms)), envelope.source());
    }

    /** All but the version and the order id, which is also how a payment keeps a request. */
    static void write(Writer out, Envelope envelope) {
        writeInput(out, envelope.input());
        Envelope.Source source = envelope.source();
        out.flag(source != null);
        if (source != null) {
            source.write(out);
        }
    }

    static Envelope read(Reader in, String orderId) {
        LedgerInput input = readInput(in, orderId);
        if (!in.flag()) {
            return Envelope.of(input);
        }
        return new Envelope(input, Envelope.Source.read(in));
    }

    static void writeInput(Writer out, LedgerInput input) {
        if (input instanceof LedgerInput.Delivery delivery) {
            writeTerms(out, delivery.terms());
            if (delivery.deadline() != null) {
                out.number(WITH_DEADLINE).number(delivery.deadline());
            }
            if (delivery.passedOn()) {
                out.number(PASSED_ON);
            }
            if (delivery.event() instanceof OrderEvent.Created created) {
                out.number(CREATED)
                        .text(created.eventId())
                        .money(created.amount())
                        .payer(created.payer());
            } else {
                writeCancelled(out, (OrderEvent.Cancelled) delivery.event());
            }
            out.choice(delivery.origin()).number(delivery.datedAt());
        } else if (input instanceof LedgerInput.Permit permit) {
            writeTerms(out, permit.terms());
            out.number(PERMIT).number(permit.leg()).number(permit.attempt()).number(permit.openedAt());
        } else if (input instanceof LedgerInput.OperatorRequest request) {
            out.number(OPERATOR_REQUEST).choice(request.action()).number(request.leg());
            out.text(request.note()).number(request.requestedAt());
        } else if (input instanceof LedgerInput.Command command) {
            writeInput(out.number(COMMAND), command.delivery());
            out.flag(command.request() != null);
            if (command.request() != null) {
                ReplyRequestFormat.write(out, command.request());
            }
        } else if (input instanceof LedgerInput.UnreadableCommand unreadable) {
            ReplyRequestFormat.write(out.number(UNREADABLE_COMMAND), unreadable.request())
                    .choice(unreadable.reason());
        } else if (input instanceof LedgerInput.Overdue overdue) {
            out.number(OVERDUE).number(overdue.deadline());
        } else if (input instanceof LedgerInput.Claim claim) {
            out.number(CLAIM).text(claim.spelling());
        } else if (input instanceof LedgerInput.Import charge) {
            out.number(IMPORT).money(charge.amount()).text(charge.chargeId());
        } else {
            out.number(WAKE);
        }
    }

    private static void writeTerms(Writer out, @Nullable BankTerms terms) {
        if (terms != null) {
            out.number(WITH_TERMS).terms(terms);
        }
    }

    private static void writeCancelled(Writer out, OrderEvent.Cancelled cancelled) {
        if (cancelled.amount() == null && cancelled.otherSpelling() == null) {
            out.number(CANCELLED).text(cancelled.eventId());
        } else {
            out.number(CANCELLED_IN_DETAIL)
                    .text(cancelled.eventId())
                    .statedAmount(cancelled.amount())
                    .text(cancelled.otherSpelling());
        }
    }

    static LedgerInput readInput(Reader in, String orderId) {
        int tag = in.count();
        if (tag == WITH_TERMS) {
            BankTerms terms = in.terms();
            LedgerInput input = readInput(in, orderId);
            return input instanceof LedgerInput.Permit permit
                    ? new LedgerInput.Permit(orderId, permit.leg(), permit.attempt(), permit.openedAt(), terms)
                    : ((LedgerInput.Delivery) input).under(terms);
        }
        Long deadline = null;
        if (tag == WITH_DEADLINE) {
            deadline = in.number();
            tag = in.count();
        }
        boolean passedOn = tag == PASSED_ON;
        if (passedOn) {
            tag = in.count();
        }
        return switch (tag) {
            case CREATED ->
                delivery(in, new OrderEvent.Created(in.text(), orderId, in.money(), in.payer()), deadline, passedOn);
            case CANCELLED -> delivery(in, new OrderEvent.Cancelled(in.text(), orderId), deadline, passedOn);
            case CANCELLED_IN_DETAIL ->
                delivery(
                        in,
                        new OrderEvent.Cancelled(in.text(), orderId, in.statedAmount(), in.optionalText()),
                        deadline,
                        passedOn);
            case PERMIT -> new LedgerInput.Permit(orderId, in.count(), in.count(), in.number());
            case WAKE -> new LedgerInput.Wake(orderId);
            case OPERATOR_REQUEST ->
                new LedgerInput.OperatorRequest(
                        orderId, in.choice(LedgerInput.Action.values()), in.count(), in.text(), in.number());
            case COMMAND ->
                new LedgerInput.Command(
                        (LedgerInput.Delivery) readInput(in, orderId), in.flag() ? ReplyRequestFormat.read(in) : null);
            case UNREADABLE_COMMAND ->
                new LedgerInput.UnreadableCommand(ReplyRequestFormat.read(in), in.choice(Refusal.Reason.values()));
            case OVERDUE -> new LedgerInput.Overdue(orderId, in.number());
            case CLAIM -> new LedgerInput.Claim(orderId, in.text());
            case IMPORT -> new LedgerInput.Import(orderId, in.money(), in.text());
            default -> throw new IllegalStateException("Unknown ledger input " + tag);
        };
    }

    private static LedgerInput delivery(Reader in, OrderEvent event, @Nullable Long deadline, boolean passedOn) {
        return new LedgerInput.Delivery(event, in.choice(LedgerInput.Origin.values()), in.number(), deadline, passedOn);
    }
}
