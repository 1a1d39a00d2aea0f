package dev.payonce.cli;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.payonce.bank.BankFactory;
import org.jspecify.annotations.Nullable;

/**
 * The {@code bank} section, for what its provider needs of an order. It is not validated, so that no address or secret
 * has to be set.
 *
 * @param provider absent if its jar is not on the class path
 */
@JsonIgnoreProperties(ignoreUnknown = true)
record ProviderSection(
        @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type", defaultImpl = Void.class) @Nullable
        BankFactory provider) {

    boolean needsPayer() {
        return provider != null && provider.needsPayer();
    }

    String describe() {
        if (provider == null) {
            return "BANK_PROVIDER names no provider on the class path, so it is not known whether a payer is needed.";
        }
        return needsPayer() ? "The provider needs a payer." : "The provider needs no payer.";
    }
}
