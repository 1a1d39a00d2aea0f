package dev.payonce.bank;

import org.jspecify.annotations.Nullable;

/**
 * Whose books a provider's settings lead to. It holds no secret.
 *
 * @param provider the {@code type} in {@code config.yml}
 * @param account the provider's name for the account, or else the bank's address; null if it cannot be known
 */
public record BankIdentity(String provider, @Nullable String account, Mode mode) {
    public enum Mode {
        LIVE,
        TEST,
        UNKNOWN
    }
}
