package dev.payonce.bank;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.payonce.payment.BankTerms;
import io.dropwizard.util.Duration;
import io.dropwizard.validation.DurationRange;
import io.dropwizard.validation.ValidationMethod;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import java.util.concurrent.TimeUnit;

/**
 * The {@code bank} section of {@code config.yml}.
 *
 * @param keyLifetime unless set, what the provider is known to keep, or else an hour
 * @param maxInFlight calls open at once, on this instance
 * @param rateLimit calls a second, over all instances; 0 for the provider's own default, if it has one
 */
public record BankSettings(
        @NotBlank(
                message = "is required: a short name for this shop, such as \"shop\". It goes into every"
                        + " idempotency key and reference, keeps shops that share a bank account apart, and"
                        + " can never be changed.")
        String namespace,

        @NotNull @DurationRange(min = 100, max = 3_600_000, unit = TimeUnit.MILLISECONDS)
        Duration timeout,

        Duration keyLifetime,
        @Min(1) @Max(65_536) int maxInFlight,
        @Min(0) int rateLimit,
        @NotNull @Valid BankFactory provider) {

    /** Too short a lifetime only costs a look-up, and too long a one can charge twice. */
    private static final Duration UNKNOWN_KEY_LIFETIME = Duration.hours(1);

    @SuppressWarnings("ConstantValue") // Jackson passes null for what is unset, and validation comes afterwards.
    public BankSettings {
        if (keyLifetime == null) {
            ProviderLimits known = provider == null ? ProviderLimits.NONE : provider.limits();
            keyLifetime = known.keyLifetime().equals(ProviderLimits.NONE.keyLifetime())
                    ? UNKNOWN_KEY_LIFETIME
                    : Duration.milliseconds(known.keyLifetime().toMillis());
        }
    }

    public BankTerms terms() {
        return new BankTerms(timeout.toMilliseconds(), keyLifetime.toMilliseconds());
    }

    public Dispatcher.Budget budget(int partitions) {
        ProviderLimits known = provider.limits();
        return new Dispatcher.Budget(
                Math.min(maxInFlight, known.maxInFlight()),
                rateLimit == 0 ? known.callsPerSecond() : rateLimit,
                partitions,
                timeout.toMilliseconds());
    }

    @JsonIgnore
    @ValidationMethod(
            message = "bank.keyLifetime is longer than this provider remembers a key, so a retry could charge twice")
    public boolean isKeyLifetimeKept() {
        return provider == null
                || keyLifetime.toJavaDuration().compareTo(provider.limits().keyLifetime()) <= 0;
    }

    @JsonIgnore
    @ValidationMethod(
            message = "bank.keyLifetime must be at least four times bank.timeout, or a late call could charge twice")
    public boolean isKeyLifetimeUsable() {
        return timeout == null || keyLifetime.toMilliseconds() >= 4 * timeout.toMilliseconds();
    }
}
