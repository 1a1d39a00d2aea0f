package dev.payonce.bank.http;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.payonce.bank.Bank;
import dev.payonce.bank.BankFactory;
import dev.payonce.bank.BankIdentity;
import dev.payonce.bank.BankSettings;
import io.dropwizard.validation.ValidationMethod;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The settings of the {@code http} provider.
 *
 * @param http the version to speak without TLS; with it, the version is negotiated
 * @param caFile PEM certificates to trust in place of the JVM's
 */
@JsonTypeName("http")
public record HttpBankFactory(
        @NotNull(message = "is required: the address of the bank, such as https://bank.example.com")
        URI url,

        @NotNull @Pattern(regexp = "1\\.1|2", message = "must be 1.1 or 2")
        String http,

        @Pattern(regexp = "\\p{Graph}+", message = "must be printable ASCII without spaces") @Nullable
        String token,

        @Nullable String caFile)
        implements BankFactory {

    @Override
    public Bank build(BankSettings settings) {
        return new HttpBank(this, settings.terms().timeout(), settings.maxInFlight());
    }

    @Override
    public BankIdentity identifyBank(BankSettings settings) {
        String address = (usesTls() ? "https://" : "http://") + new Requests(this).address();
        return new BankIdentity("http", address, BankIdentity.Mode.UNKNOWN);
    }

    boolean usesTls() {
        return "https".equalsIgnoreCase(url.getScheme());
    }

    @JsonIgnore
    @ValidationMethod(message = "bank.provider.url must be http:// or https://, a host, and at most a port and a path")
    public boolean isUrlUsable() {
        return url == null
                || ((usesTls() || "http".equalsIgnoreCase(url.getScheme()))
                        && url.getHost() != null
                        && url.getRawUserInfo() == null
                        && url.getRawQuery() == null);
    }

    @JsonIgnore
    @ValidationMethod(message = "bank.provider.caFile must be a readable file")
    public boolean isCaFileReadable() {
        return caFile == null || Files.isReadable(Path.of(caFile));
    }

    @Override
    public String toString() {
        return "HttpBankFactory[" + url + "]";
    }
}
