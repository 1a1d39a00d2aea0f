package dev.payonce.payment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.payment.BankAnswer.Entry;
import dev.payonce.payment.BankAnswer.Standing;
import dev.payonce.payment.LedgerInput.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One order, taken through the machine a step at a time. The test plays the shop, the bank and the clock. */
final class Story {
    static final long START = 1_800_000_000_000L;
    static final long TIMEOUT = 1_000;
    static final long LIFETIME = 1_000 * TIMEOUT;
    static final long FIRST_WINDOW = LIFETIME - 3 * TIMEOUT;
    static final BankTerms TERMS = new BankTerms(TIMEOUT, LIFETIME);
    static final String ORDER = "42";
    static final Money PRICE = Money.of(500, "EUR");
    static final PaymentIds NAMES = new PaymentIds("shop");

    static final Entry SUCCEEDED = new Entry("bank-1", 500, "EUR", Standing.SUCCEEDED, null);
    static final Entry PENDING = new Entry("bank-1", 500, "EUR", Standing.PENDING, null);
    static final Entry DECLINED = new Entry("bank-1", 500, "EUR", Standing.DECLINED, "no_funds");
    static final BankAnswer TIME_OUT = new BankAnswer.Unknown("time-out");
    static final BankAnswer REPLAYED_ERROR = new BankAnswer.ErrorReplayed();
    static final BankAnswer REFUSAL = new BankAnswer.Refused("bad card");
    static final BankAnswer NOTHING = found();

    Payment payment = Payment.unseen(ORDER);
    long now = START;
    long ownedSince = 0;
    final List<Integer> legsLookedUp = new ArrayList<>();
    boolean refusalStands = true;

    private boolean incomplete;
    private PaymentMachine machine = new PaymentMachine(NAMES, TERMS);
    private final List<Decision.Effect> effects = new ArrayList<>();

    static Story charging() {
        return new Story().created();
    }

    static Story completed() {
        return charging().sendGets(SUCCEEDED);
    }

    static Story refunding() {
        return completed().cancelled();
    }

    static BankAnswer found(Entry... entries) {
        return new BankAnswer.Found(List.of(entries));
    }

    static OrderEvent.Created creation(String eventId, Money amount) {
        return new OrderEvent.Created(eventId, ORDER, amount, Payer.NONE);
    }

    Story takenOverWith(BankTerms settings) {
        machine = new PaymentMachine(NAMES, settings);
        ownedSince = now;
        return this;
    }

    Story takenOverAsIncomplete() {
        machine = machine.onIncompleteLedger();
        incomplete = true;
        ownedSince = now;
        return this;
    }

    /** Answers each look-up with what the bank holds under its leg, until something else is next. */
    Story lookUpsShow(Map<Integer, Entry> books) {
        int asked = permits().size();
        while (payment.transfer().isPresent()
                && permits().size() == asked
                && call() instanceof BankCall.LookUp lookUp) {
            Entry entry = books.get(lookUp.subject().leg());
            assertThat(legsLookedUp).hasSizeLessThan(100);
            legsLookedUp.add(lookUp.subject().leg());
            answers(lookUp, entry == null ? NOTHING : found(entry));
            now += payment.transfer().isPresent() && permits().size() == asked ? dueIn() : 0;
        }
        return this;
    }

    Story created() {
        return created(Origin.LIVE);
    }

    Story created(Origin origin) {
        return gets(new LedgerInput.Delivery(creation("create", PRICE), origin, now));
    }

    Story cancelled() {
        return cancelled(Origin.LIVE);
    }

    Story cancelled(Origin origin) {
        return gets(new LedgerInput.Delivery(new OrderEvent.Cancelled("cancel", ORDER), origin, now));
    }

    Story gets(OrderEvent event) {
        return gets(new LedgerInput.Delivery(event, Origin.LIVE, now));
    }

    Story operator(LedgerInput.Action action, int leg, String note) {
        return gets(new LedgerInput.OperatorRequest(ORDER, action, leg, note, now));
    }

    Story gets(LedgerInput input) {
        LedgerInput logged =
                incomplete && input instanceof LedgerInput.Delivery delivery ? delivery.doubted(now) : input;
        return follow(machine.decide(payment, logged, now));
    }

    Story permitIsCommitted() {
        return gets(permits().get(permits().size() - 1));
    }

    /** The call that would be made now, whether or not one is due. */
    BankCall call() {
        return machine.nextCall(ORDER, (State.Open) payment.state(), now);
    }

    /** The next call's key, or "look-up". */
    String next() {
        return call() instanceof BankCall.Send send ? send.key() : "look-up";
    }

    Story sendGets(BankAnswer answer) {
        return answers((BankCall.Send) call(), answer);
    }

    Story lookUpGets(BankAnswer answer) {
        return answers((BankCall.LookUp) call(), answer);
    }

    Story answers(BankCall call, BankAnswer answer) {
        return follow(machine.decide(payment, call, answer, new Moment(now, ownedSince, refusalStands)));
    }

    Story after(long millis) {
        now += millis;
        return this;
    }

    long dueIn() {
        return payment.transfer().orElseThrow().retry().dueAt() - now;
    }

    Status status() {
        return payment.status();
    }

    List<Outcome> outcomes() {
        return all(Decision.Tell.class).stream().map(Decision.Tell::outcome).toList();
    }

    /** Each outcome as its type, and its reason if it has one. */
    List<String> told() {
        return outcomes().stream()
                .map(outcome -> outcome.type().eventType() + (outcome.reason() == null ? "" : " " + outcome.reason()))
                .toList();
    }

    List<Refusal> refusals() {
        return all(Decision.Refuse.class).stream().map(Decision.Refuse::refusal).toList();
    }

    List<String> deadLetters() {
        return refusals().stream().map(refusal -> refusal.reason().code()).toList();
    }

    List<LedgerInput> permits() {
        return all(Decision.Log.class).stream().map(Decision.Log::input).toList();
    }

    List<Reply> replies() {
        return all(Decision.Answer.class).stream().map(Decision.Answer::reply).toList();
    }

    List<String> history() {
        return payment.history().stream()
                .map(step -> step.kind().code() + (step.note() == null ? "" : ": " + step.note()))
                .toList();
    }

    private Story follow(Decision decision) {
        payment = decision.payment();
        effects.addAll(decision.effects());
        return this;
    }

    private <T> List<T> all(Class<T> type) {
        return effects.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
