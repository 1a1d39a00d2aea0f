package dev.payonce.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.payonce.outbox.InputSettings;
import dev.payonce.topology.stage.ChargeFrom;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/**
 * Stands for the settings that decide what a record means. Each instance shows its own at the end of its consumer's
 * client id, where a command can see it through Kafka alone.
 */
public record InputDigest(String suffix) {
    public static InputDigest of(InputSettings input, ChargeFrom chargeFrom) {
        return new InputDigest("-input-"
                + Long.toHexString(Hashing.sha256()
                        .hashString(input + " " + chargeFrom.millis(), UTF_8)
                        .asLong()));
    }

    public boolean isShownBy(String clientId) {
        return clientId.endsWith(suffix);
    }

    Map<String, Object> showIn(Map<String, Object> consumerConfig) {
        Map<String, Object> shown = new HashMap<>(consumerConfig);
        shown.merge(ConsumerConfig.CLIENT_ID_CONFIG, suffix, (id, unused) -> id + suffix);
        return shown;
    }
}
