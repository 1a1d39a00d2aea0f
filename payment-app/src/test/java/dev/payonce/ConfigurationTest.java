package dev.payonce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.payonce.bank.Dispatcher;
import dev.payonce.bank.http.HttpBankFactory;
import dev.payonce.topology.stage.ChargeFrom;
import io.dropwizard.configuration.ConfigurationException;
import io.dropwizard.jackson.Jackson;
import io.dropwizard.jersey.validation.Validators;
import jakarta.validation.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationTest {
    private static final Path SHIPPED = Path.of("..", "config.yml");
    private static final Validator VALIDATOR = Validators.newValidator();

    private final Map<String, String> environment = new HashMap<>(Map.of(
            "DEFAULT_CURRENCY",
            "VND",
            "CHARGE_FROM",
            "beginning",
            "BANK_NAMESPACE",
            "shop",
            "AMOUNT_UNIT",
            "major",
            "BANK_URL",
            "http://localhost:8090"));

    @TempDir
    Path folder;

    @Test
    void fiveVariablesAreEnough() throws Exception {
        PayOnceConfiguration config = load(SHIPPED);
        assertThat(config.chargeFrom).isEqualTo(ChargeFrom.BEGINNING);
        assertThat(config.bank.terms().timeout()).isEqualTo(30_000);
        assertThat(config.bank.keyLifetime().toHours()).isEqualTo(1);
        assertThat(config.kafka.ordersTopic()).isEqualTo("outbox.event.Order");
    }

    @Test
    void ordersTopicIsAList() throws Exception {
        environment.put("ORDERS_TOPIC", "b, a,b,");
        assertThat(load(SHIPPED).kafka.ordersTopics()).containsExactly("b", "a");
    }

    @Test
    void withoutThemAllFiveAreExplainedAtOnce() {
        environment.clear();
        assertThatThrownBy(() -> load(SHIPPED))
                .hasMessageContainingAll(
                        "DEFAULT_CURRENCY is required",
                        "CHARGE_FROM (chargeFrom) is required",
                        "BANK_NAMESPACE",
                        "AMOUNT_UNIT is required",
                        "BANK_URL (bank.provider.url) is required");
    }

    @ParameterizedTest
    @CsvSource({
        "CHARGE_FROM, 2027-01-01",
        "CHARGE_FROM, 2027-01-01T09:00:00",
        "CHARGE_FROM, 1798761600",
        "DEFAULT_CURRENCY, dong",
        "AMOUNT_UNIT, cents",
        "SAGA_FORMAT, xml",
        "SAGA_TOPIC, outbox.event.Order",
        "ORDERS_TOPIC, my orders",
        "ORDERS_TOPIC, 'a;b'",
        "ORDERS_TOPIC, 'a,saga.payment'",
        "BANK_TIMEOUT, soon",
        "BANK_TIMEOUT, 30",
        "BANK_TIMEOUT, 0s",
        "BANK_KEY_LIFETIME, 119s",
        "AMOUNT_FIELD, total",
        "AMOUNT_FIELD, '/total,price'",
        "AMOUNT_ROUNDING, up",
        "ORDER_ID_FIELD, order_id",
        "EVENT_TYPE_FIELD, header:",
        "IGNORE_EVENTS, order.created",
        "DEFAULT_EVENT_TYPE, OrderPlaced",
        "BANK_MAX_IN_FLIGHT, 0",
        "BANK_MAX_IN_FLIGHT, many",
        "BANK_PROVIDER, paypal",
        "EVENTUATE_CHANNEL, saga.payment",
        "EVENTUATE_CHANNEL, my commands",
        "EVENTUATE_CANCEL_COMMAND, shop.ChargePaymentCommand",
        "BANK_HTTP, 3",
        "BANK_URL, localhost:8090",
        "BANK_CA_FILE, /no/such/file",
        "HTTP_PORT, 99999",
        "STATE_MEMORY, 1MiB"
    })
    void aWrongValueIsRefusedByTheNameOfItsVariable(String variable, String value) {
        environment.put(variable, value);
        assertThatThrownBy(() -> load(SHIPPED))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(variable);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-03-01T09:00:00Z",
                "2027-03-01T16:00+07:00",
                "2027-03-01 09:00:00Z",
                " 2027-03-01T09:00:00.000Z\r"
            })
    void anInstantMayBeWrittenInAnyZone(String instant) throws Exception {
        environment.put("CHARGE_FROM", instant);
        assertThat(load(SHIPPED).chargeFrom.millis())
                .isEqualTo(Instant.parse("2027-03-01T09:00:00Z").toEpochMilli());
    }

    @ParameterizedTest
    @ValueSource(strings = {"007", "no", "null", "a: #\"b'", "${BANK_URL}", "1e3"})
    void aValueStaysTextWhateverYamlWouldMakeOfIt(String namespace) throws Exception {
        environment.put("BANK_NAMESPACE", namespace);
        assertThat(load(SHIPPED).bank.namespace()).isEqualTo(namespace);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hush",
                "a.Module hush;",
                "a.Module required password=oh hush;",
                "a.Module required password=\"oh\"hush\";",
                "a.Module required password=\"hush\""
            })
    void aMalformedKafkaLoginIsRefusedWithoutBeingQuoted(String login) {
        environment.put("KAFKA_SASL_JAAS_CONFIG", login);
        assertThatThrownBy(() -> load(SHIPPED))
                .hasMessageContainingAll("KAFKA_SASL_JAAS_CONFIG", "must read")
                .hasMessageNotContaining("hush");
    }

    @Test
    void secretsNeverPrint() throws Exception {
        environment.putAll(
                Map.of("BANK_TOKEN", "hush", "KAFKA_SASL_JAAS_CONFIG", "a.Module required password=\"hush\";"));
        PayOnceConfiguration config = load(SHIPPED);
        assertThat(((HttpBankFactory) config.bank.provider()).token()).isEqualTo("hush");
        assertThat(config.bank + " " + config.kafka).doesNotContain("hush");

        environment.put("BANK_TOKEN", "hush hush");
        assertThatThrownBy(() -> load(SHIPPED))
                .hasMessageContaining("BANK_TOKEN")
                .hasMessageNotContaining("hush");
    }

    @Test
    void twoVariablesChooseStripeAndItsLimits() throws Exception {
        environment.remove("BANK_URL");
        environment.putAll(Map.of("BANK_PROVIDER", "stripe", "BANK_TOKEN", "sk_live_hush"));
        assertThat(load(SHIPPED).bank.budget(8)).isEqualTo(new Dispatcher.Budget(64, 20, 8, 30_000));
        assertThat(load(SHIPPED).bank.keyLifetime().toHours()).isEqualTo(24);
        assertThat(load(SHIPPED).bank.toString()).doesNotContain("hush");
        environment.put("BANK_TOKEN", "rk_test_hush");
        assertThat(load(SHIPPED).bank.budget(8).rateLimit()).isEqualTo(8);
        environment.put("BANK_RATE_LIMIT", "200");
        assertThat(load(SHIPPED).bank.budget(8).rateLimit()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({
        "BANK_TOKEN, ''",
        "BANK_TOKEN, pk_test_hush",
        "BANK_KEY_LIFETIME, 48h",
        "BANK_URL, http://bank.example",
        "BANK_CA_FILE, pom.xml"
    })
    void aValueThatIsUnsafeWithStripeIsRefused(String variable, String value) {
        environment.putAll(Map.of("BANK_PROVIDER", "stripe", "BANK_TOKEN", "sk_test_hush"));
        environment.put(variable, value);
        assertThatThrownBy(() -> load(SHIPPED)).hasMessageContaining(variable).hasMessageNotContaining("hush");
    }

    @Test
    void kafkaPropertiesReachEveryClient() throws Exception {
        Path file = shippedWith("  properties:\n", "    ssl.truststore.location: /etc/ca.p12\n    admin.retries: 7\n");
        assertThat(load(file).kafka.clientProperties("admin."))
                .containsEntry("ssl.truststore.location", "/etc/ca.p12")
                .containsEntry("retries", "7")
                .doesNotContainKey("security.protocol");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "processing.guarantee",
                "producer.acks",
                "main.consumer.auto.offset.reset",
                "topic.retention.ms",
                "processing.exception.handler"
            })
    void aKafkaPropertyThatWouldBreakAPromiseIsRefused(String property) throws IOException {
        Path file = shippedWith("  properties:\n", "    " + property + ": x\n");
        assertThatThrownBy(() -> load(file)).hasMessageContainingAll(property, "cannot be set here");
    }

    @Test
    void aMisspeltKeyIsRefused() throws IOException {
        Path file = shippedWith("\nbank:\n", "  timeOut: 2s\n");
        assertThatThrownBy(() -> load(file)).hasMessageContaining("bank.timeOut");
    }

    @Test
    void theReferenceListsEveryVariableWithItsDefault() throws IOException {
        var shipped =
                Pattern.compile("(?m)^[^#\\n]*?\\$\\{([A-Z_]+)(?::-([^}]*))?}").matcher(Files.readString(SHIPPED));
        var documented = Pattern.compile("(?m)^\\| `([A-Z_]+)` \\| (?:`([^`]*)` \\|)?")
                .matcher(Files.readString(Manual.page("configuration.md")));
        assertThat(documented.results().map(ConfigurationTest::withDefault))
                .hasSameElementsAs(
                        shipped.results().map(ConfigurationTest::withDefault).toList());
    }

    private static String withDefault(MatchResult setting) {
        return setting.group(1) + "=" + setting.group(2);
    }

    private Path shippedWith(String section, String lines) throws IOException {
        return Files.writeString(
                folder.resolve("config.yml"), Files.readString(SHIPPED).replace(section, section + lines));
    }

    private PayOnceConfiguration load(Path file) throws IOException, ConfigurationException {
        return new EnvironmentConfigurationFactory<>(
                        PayOnceConfiguration.class, VALIDATOR, Jackson.newObjectMapper(), "dw", environment)
                .build(file.toFile());
    }
}
