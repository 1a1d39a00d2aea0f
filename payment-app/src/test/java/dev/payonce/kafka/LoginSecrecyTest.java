package dev.payonce.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import io.dropwizard.util.DataSize;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.security.authenticator.DefaultLogin;
import org.apache.kafka.common.security.authenticator.LoginManager;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A slip in a login is refused in our own words, or fails later without quoting the password. */
class LoginSecrecyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plain.PlainLoginModule | password="a" secret="secret"         | logs in
            scram.ScramLoginModule | password="a" secret=secret           | logs in
            scram.ScramLoginModule | password="a" /*secret*/ b="secret"   | logs in
            plain.PlainLoginModule | password="a"secret"                  | refused
            plain.PlainLoginModule | password="a"; secret required b="c"  | refused
            plain.PlainLoginModule | password="a"; secret secret b="c"    | refused
            plain.NoSuchModule     | password="secret"                    | fails
            oauthbearer.OAuthBearerLoginModule | clientSecret="secret"    | fails
            """)
    void noPieceOfAPasswordIsShown(String module, String options, String expected) {
        String login = "org.apache.kafka.common.security." + module + " required username=\"u\" " + options + ";";

        assertThat(resultOf(login)).startsWith(expected).doesNotContain("secret");
    }

    private static String resultOf(String login) {
        KafkaSettings kafka = new KafkaSettings(
                "localhost:1",
                "app",
                "orders",
                "saga",
                "dead",
                1,
                1,
                1,
                null,
                DataSize.mebibytes(64),
                Map.of("sasl.jaas.config", login));
        if (!kafka.isEachLoginWellFormed()) {
            return "refused";
        }
        Map<String, Object> config = Map.of("sasl.jaas.config", new Password(login));
        try {
            LoginManager.acquireLoginManager(JaasContext.loadClientContext(config), "PLAIN", DefaultLogin.class, config)
                    .release();
            return "logs in";
        } catch (Exception e) {
            return "fails: " + Throwables.getCausalChain(e);
        }
    }
}
