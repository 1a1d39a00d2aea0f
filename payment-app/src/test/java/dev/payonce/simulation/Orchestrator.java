package dev.payonce.simulation;

import dev.payonce.payment.BankAnswer.Standing;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.Reply;
import dev.payonce.payment.ReplyRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns order events into commands, and holds each to one true reply. */
final class Orchestrator {
    private final World world;
    private final Books books;
    private final Set<ReplyRequest> asked = new LinkedHashSet<>();
    private final Set<ReplyRequest> answered = new LinkedHashSet<>();
    private final Set<ReplyRequest> mayBeAnsweredAgain = new HashSet<>();
    private final List<Reply> sayingNoMoneyIsHeld = new ArrayList<>();

    Orchestrator(World world, Books books) {
        this.world = world;
        this.books = books;
    }

    LedgerInput.Command command(LedgerInput.Delivery delivery) {
        if (delivery.origin() == LedgerInput.Origin.BEFORE_CHARGE_FROM) {
            return new LedgerInput.Command(delivery, null);
        }
        OrderEvent event = delivery.event();
        ReplyRequest.Kind kind =
                event instanceof OrderEvent.Created ? ReplyRequest.Kind.CHARGE : ReplyRequest.Kind.CANCEL;
        ReplyRequest request = new ReplyRequest(event.eventId() + "@" + event.orderId(), kind, "replies", Map.of());
        asked.add(request);
        return new LedgerInput.Command(delivery, request);
    }

    void heard(Reply reply) {
        world.note(() ->
                "orchestrator hears " + reply.type() + " for " + reply.request().id());
        world.saw(reply.request().kind());
        if (!asked.contains(reply.request())
                || !(answered.add(reply.request()) || mayBeAnsweredAgain.contains(reply.request()))) {
            throw new Broken("OneReply: a reply too many, " + reply);
        }
        boolean charge = reply.request().kind() == ReplyRequest.Kind.CHARGE;
        if (charge && reply.isSuccess() && !reply.amount().isZero()) {
            require(
                    books.truthOf(reply.orderId(), 0)
                            .filter(entry -> entry.standing() == Standing.SUCCEEDED)
                            .isPresent(),
                    reply);
        } else if (charge != reply.isSuccess()
                && !Refusal.Reason.ORDER_CONFLICT.code().equals(reply.reason())) {
            requireNoMoneyHeld(reply);
            sayingNoMoneyIsHeld.add(reply);
        }
    }

    /** A reply that no money is held leaves no trace at the bank, so it does not outlive the ledger. */
    void ledgerLost() {
        mayBeAnsweredAgain.addAll(asked);
        sayingNoMoneyIsHeld.clear();
    }

    void requireSettled() {
        sayingNoMoneyIsHeld.forEach(this::requireNoMoneyHeld);
        asked.removeAll(answered);
        if (!asked.isEmpty()) {
            throw new Broken("OneReply: no reply to " + asked);
        }
        // A command that is repeated after deduplication has forgotten it is answered again, under the same id.
        answered.clear();
    }

    /** A charge that is refused as external says only that we hold none, and not even that if the ledger is incomplete. */
    private void requireNoMoneyHeld(Reply reply) {
        String orderId = Shop.unpadded(reply.orderId());
        boolean external = Refusal.Reason.EXTERNAL_ORDER.code().equals(reply.reason());
        require(
                external
                        ? world.ledgerIsIncomplete || !books.holdsMoneyOf(orderId)
                        : !books.holdsMoneyOf(orderId) && !books.wasChargedBefore(orderId),
                reply);
    }

    private static void require(boolean borneOut, Reply reply) {
        if (!borneOut) {
            throw new Broken("TrueReply: the books do not bear out " + reply);
        }
    }
}
