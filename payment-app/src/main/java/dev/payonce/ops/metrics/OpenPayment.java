package dev.payonce.ops.metrics;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** An open payment's place in line: the oldest comes first. {@code since} is in epoch milliseconds. */
public record OpenPayment(long since, String orderId) implements Comparable<OpenPayment> {
    public static final OpenPayment BEFORE_ALL = new OpenPayment(Long.MIN_VALUE, "");

    @Override
    public int compareTo(OpenPayment other) {
        return since == other.since ? orderId.compareTo(other.orderId) : Long.compare(since, other.since);
    }

    /** Keeps the first few of however many it is shown. */
    public static final class Oldest implements Consumer<OpenPayment> {
        private final PriorityQueue<OpenPayment> youngestFirst = new PriorityQueue<>(Comparator.reverseOrder());
        private final int limit;

        public Oldest(int limit) {
            this.limit = limit;
        }

        @Override
        public void accept(OpenPayment payment) {
            if (youngestFirst.size() < limit) {
                youngestFirst.add(payment);
            } else if (payment.compareTo(youngestFirst.element()) < 0) {
                youngestFirst.remove();
                youngestFirst.add(payment);
            }
        }

        public List<OpenPayment> inOrder() {
            return youngestFirst.stream().sorted().toList();
        }
    }
}
