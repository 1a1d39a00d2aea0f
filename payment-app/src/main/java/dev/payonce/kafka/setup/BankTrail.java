package dev.payonce.kafka.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.bank.Bank;
import dev.payonce.bank.ChargeReport;
import dev.payonce.format.PaymentFormat;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
import dev.payonce.payment.BankAnswer;
import dev.payonce.payment.BankCall;
import dev.payonce.payment.Payment;
import dev.payonce.payment.PaymentIds;
import dev.payonce.payment.State;
import dev.payonce.payment.Step;
import dev.payonce.payment.Transfer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;

/**
 * What the ledger has done at its bank, by which that bank can be recognised at another address.
 *
 * @param latest payments that have called the bank, the newest first
 * @param hasUnreadLog whether calls may have left for records whose reading was never committed
 */
record BankTrail(List<Payment> latest, boolean hasUnreadLog) {
    private static final int TAIL = 2_000;
    private static final int CHARGES_ASKED_FOR = 3;
    private static final int OPEN_PAYMENTS_ASKED_FOR = 20;

    /** Reads what is not committed too: no abort undoes a call. */
    static BankTrail of(OwnTopics topics) {
        KafkaSettings kafka = topics.kafka();
        Map<TopicPartition, Long> next = topics.cluster().committed(kafka.applicationId());
        try (TopicReader reader = new TopicReader(kafka, IsolationLevel.READ_UNCOMMITTED)) {
            boolean unread = reader.partitions(kafka.ledgerTopic()).stream()
                    .anyMatch(log -> reader.first(log, next.getOrDefault(log, 0L), reader.end(log)) != null);
            List<Payment> latest = callersIn(reader, topics.payments(), TAIL);
            return new BankTrail(
                    latest.isEmpty() ? callersIn(reader, topics.payments(), Long.MAX_VALUE) : latest, unread);
        }
    }

    boolean isEmpty() {
        return latest.isEmpty() && !hasUnreadLog;
    }

    /** Moves no money. Throws {@link BankUnanswered} while the bank does not say. */
    boolean leadsTo(Bank bank, PaymentIds ids) {
        List<Payment> charged = latest.stream()
                .filter(payment -> payment.chargeId().isPresent())
                .limit(CHARGES_ASKED_FOR)
                .toList();
        return charged.isEmpty()
                ? latest.stream()
                        .limit(OPEN_PAYMENTS_ASKED_FOR)
                        .anyMatch(open -> showsUnderItsReference(bank, ids, open))
                : charged.stream().allMatch(payment -> hasCharge(bank, ids, payment));
    }

    private static boolean hasCharge(Bank bank, PaymentIds ids, Payment payment) {
        ChargeReport report = await(bank.fetchCharge(payment.chargeId().orElseThrow()));
        if (report instanceof ChargeReport.Known known) {
            return ids.reference(payment.orderId(), Transfer.CHARGE).equals(known.reference());
        }
        // Not every bank can be asked by id, and one that cannot may say so in any way.
        return !(report instanceof ChargeReport.NoSuchCharge) && showsUnderItsReference(bank, ids, payment);
    }

    private static boolean showsUnderItsReference(Bank bank, PaymentIds ids, Payment payment) {
        State.Order order = payment.state().order();
        if (order == null) {
            return false;
        }
        var charge = new BankCall.Charge(
                payment.orderId(), ids.reference(payment.orderId(), Transfer.CHARGE), order.amount(), order.payer());
        CompletableFuture<BankAnswer> pending = new CompletableFuture<>();
        bank.call(new BankCall.LookUp(charge, 0), pending::complete);
        BankAnswer answer = await(pending);
        if (!(answer instanceof BankAnswer.Found found)) {
            throw new BankUnanswered(ChargeReport.Unanswered.after(answer).detail());
        }
        return found.entries().stream()
                .anyMatch(entry -> payment.chargeId()
                        .map(entry.id()::equals)
                        .orElse(entry.amount() == order.amount().minor()));
    }

    private static <T> T await(CompletableFuture<T> answer) {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw new BankUnanswered("the provider's adapter failed");
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /** Of each partition's last {@code reach} offsets, no more than {@code TAIL} of them. */
    private static List<Payment> callersIn(TopicReader reader, String changelog, long reach) {
        List<Payment> callers = new ArrayList<>();
        for (TopicPartition partition : reader.partitions(changelog)) {
            Map<String, Payment> found = new HashMap<>();
            long end = reader.end(partition);
            reader.scan(partition, Math.max(0, end - reach), end, record -> {
                Payment payment = PaymentFormat.read(new String(record.key(), UTF_8), record.value());
                if (found.size() < TAIL
                        && (payment.transfer().isPresent() || payment.chargeId().isPresent())) {
                    found.put(payment.orderId(), payment);
                }
            });
            callers.addAll(found.values());
        }
        callers.sort(Comparator.comparingLong(BankTrail::lastStepAt).reversed());
        return callers;
    }

    private static long lastStepAt(Payment payment) {
        return payment.history().stream().mapToLong(Step::at).max().orElse(0);
    }
}
