package dev.payonce.payment;

/**
 * The two figures that the bank stands by, and the deadlines that follow from them. All are in milliseconds.
 *
 * @param timeout how long a call may take; also how long after that its effect may show, and how far clocks may differ
 * @param keyLifetime how long the bank remembers an idempotency key
 */
public record BankTerms(long timeout, long keyLifetime) {
    private static final long LONGEST_RETRY = 20_000;
    private static final long LONGEST_RETRY_AFTER = 3_600_000;

    /** Release 0.1.0 logged no terms, and its default lifetime was a day where this one's is an hour. */
    private static final long DEFAULT_LIFETIME = 3_600_000;

    private static final long FORMER_DEFAULT_LIFETIME = 86_400_000;

    /** From a call's leaving until a look-up must show what it did. */
    long landing() {
        return 2 * timeout;
    }

    /** The same for a call that anyone made in this window. */
    long landing(Transfer.Window window) {
        return Math.max(landing(), of(window).landing());
    }

    /**
     * A key that leaves before this lands before the window ends, at a bank that remembers every key sent since the
     * window opened. These terms can only bring it forward, as when the bank's memory has turned out to be shorter.
     */
    long closesAt(Transfer.Window window) {
        long landsInTime = endOf(window) - landing(window) - Math.max(timeout, of(window).timeout);
        return Math.min(window.openedAt() + lengthOf(window), landsInTime);
    }

    /** From then on, a look-up shows all that anyone did in this window, whatever their clock or their settings said. */
    long endOf(Transfer.Window window) {
        BankTerms logged = of(window);
        return window.openedAt() + logged.lengthOf(window) + logged.landing() + logged.timeout;
    }

    /**
     * The same, allowing for the former default. A renewal need not: it sends the same key, which a bank that was
     * trusted for a day still knows.
     */
    long latestEndOf(Transfer.Window window) {
        return (keyLifetime == DEFAULT_LIFETIME ? new BankTerms(timeout, FORMER_DEFAULT_LIFETIME) : this).endOf(window);
    }

    private BankTerms of(Transfer.Window window) {
        return window.terms() == null ? this : window.terms();
    }

    private long lengthOf(Transfer.Window window) {
        long longest = Math.max(keyLifetime - landing() - timeout, keyLifetime / 4);
        // A spent key is left only once its renewed window is over, so those are short.
        return window.kind() == Transfer.Window.Kind.FIRST ? longest : Math.min(longest, 4 * timeout);
    }

    /** Capped so that payments resume soon after an outage. */
    long retryDelay(String orderId, int count) {
        return backOff(orderId, count, Math.min(4 * timeout, LONGEST_RETRY));
    }

    /** A pending charge can stay so for days, and is asked after less often. */
    long pollDelay(String orderId, int count) {
        return backOff(orderId, count, 4 * timeout);
    }

    long throttledDelay(String orderId, int count, long retryAfter) {
        return Math.min(retryAfter, LONGEST_RETRY_AFTER) + retryDelay(orderId, count);
    }

    /** Doubles up to the cap. The jitter comes from the order, so that a decision needs no random source. */
    private long backOff(String orderId, int count, long cap) {
        long ceiling = Math.min(Math.max(timeout / 16, 2) << Math.min(count, 10), cap);
        long scattered = ((orderId.hashCode() + 31L * count) * 0x9E3779B97F4A7C15L) >>> 32;
        return ceiling - scattered % (ceiling / 2 + 1);
    }
}
