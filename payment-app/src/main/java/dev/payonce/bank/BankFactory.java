package dev.payonce.bank;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.dropwizard.jackson.Discoverable;

/** The {@code bank.provider} section of {@code config.yml}. Its {@code type} picks the implementation. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public interface BankFactory extends Discoverable {
    Bank build(BankSettings settings);

    default ProviderLimits limits() {
        return ProviderLimits.NONE;
    }

    /** Whether an order can only be charged if it names a customer and a payment method. One that does not is refused. */
    default boolean needsPayer() {
        return false;
    }
}
