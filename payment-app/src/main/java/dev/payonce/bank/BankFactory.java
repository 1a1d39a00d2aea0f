package dev.payonce.bank;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import io.dropwizard.jackson.Discoverable;
import java.io.IOException;

/** The {@code bank.provider} section of {@code config.yml}. Its {@code type} picks the implementation. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public interface BankFactory extends Discoverable {
    Bank build(BankSettings settings);

    /**
     * Says whose books these settings lead to. It may block for the bank time-out.
     *
     * @throws IOException if the bank has to be asked and gives no answer; the message is for people
     */
    default BankIdentity identifyBank(BankSettings settings) throws IOException {
        JsonTypeName type = getClass().getAnnotation(JsonTypeName.class);
        return new BankIdentity(
                type == null ? getClass().getSimpleName() : type.value(), null, BankIdentity.Mode.UNKNOWN);
    }

    default ProviderLimits limits() {
        return ProviderLimits.NONE;
    }

    /** Whether an order can only be charged if it names a customer and a payment method. One that does not is refused. */
    default boolean needsPayer() {
        return false;
    }
}
