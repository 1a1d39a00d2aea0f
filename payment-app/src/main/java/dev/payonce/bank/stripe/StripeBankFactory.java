package dev.payonce.bank.stripe;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.stripe.Stripe;
import dev.payonce.bank.Bank;
import dev.payonce.bank.BankFactory;
import dev.payonce.bank.BankIdentity;
import dev.payonce.bank.BankSettings;
import dev.payonce.bank.ProviderLimits;
import io.dropwizard.validation.ValidationMethod;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Null;
import jakarta.validation.constraints.Pattern;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The settings of the {@code stripe} provider. It shares its keys with {@code http}, so one file serves both. */
@JsonTypeName("stripe")
@JsonIgnoreProperties("http")
public record StripeBankFactory(
        @Nullable URI url,

        @NotNull(message = "is required: Stripe's secret or restricted key")
        @Pattern(regexp = "[sr]k_(live|test)_\\w+", message = "must be Stripe's secret or restricted key, sk_… or rk_…")
        String token,

        @Null(message = "does not apply to Stripe, for which the JVM's trust store is used") @Nullable
        String caFile)
        implements BankFactory {

    /** A call is two requests, or three for a decline. Stripe allows 100 a second, and 25 to any one endpoint. */
    private static final int LIVE_CALLS_PER_SECOND = 20;

    /** A sandbox allows 25 requests a second. */
    private static final int TEST_CALLS_PER_SECOND = 8;

    /** The SDK blocks, so each open call takes a thread. */
    private static final int THREADS = 64;

    @Override
    public Bank build(BankSettings settings) {
        return new StripeBank(address(), token, settings.terms().timeout(), Math.min(settings.maxInFlight(), THREADS));
    }

    @Override
    public BankIdentity identifyBank(BankSettings settings) throws IOException {
        try (StripeBank stripe =
                new StripeBank(address(), token, settings.terms().timeout(), 1)) {
            BankIdentity.Mode mode = isLive() ? BankIdentity.Mode.LIVE : BankIdentity.Mode.TEST;
            return new BankIdentity("stripe", stripe.accountId().orElse(null), mode);
        }
    }

    @Override
    public ProviderLimits limits() {
        return new ProviderLimits(
                isLive() ? LIVE_CALLS_PER_SECOND : TEST_CALLS_PER_SECOND, THREADS, Duration.ofHours(24));
    }

    @Override
    public boolean needsPayer() {
        return true;
    }

    private boolean isLive() {
        return token != null && token.startsWith("_live_", 2);
    }

    private URI address() {
        return Objects.requireNonNullElse(url, URI.create(Stripe.LIVE_API_BASE));
    }

    @JsonIgnore
    @ValidationMethod(
            message = "bank.provider.url must be left unset for Stripe, or be https://host, or http:// on loopback")
    public boolean isUrlSafeForTheKey() {
        return address().toString().matches("(https://[\\w.-]+|http://(localhost|127\\.0\\.0\\.1))(:\\d{1,5})?/?");
    }

    @Override
    public String toString() {
        return "StripeBankFactory[" + address() + "]";
    }
}
