package dev.payonce.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.kafka.KafkaSettings;
import io.dropwizard.util.DataSize;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.streams.StreamsConfig;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamsPropertiesTest {
    @ParameterizedTest
    @CsvSource({
        "session.timeout.ms, consumer, session.timeout.ms, 45000",
        "consumer.session.timeout.ms, consumer, session.timeout.ms, 45000",
        "main.consumer.session.timeout.ms, consumer, session.timeout.ms, 45000",
        "restore.consumer.session.timeout.ms, consumer, session.timeout.ms, 6000",
        "consumer.max.poll.records, consumer, max.poll.records, 45000",
        "metadata.max.age.ms, consumer, metadata.max.age.ms, 45000",
        "transaction.timeout.ms, producer, transaction.timeout.ms, 45000",
        "producer.transaction.timeout.ms, producer, transaction.timeout.ms, 45000",
        "producer.batch.size, producer, batch.size, 45000",
        "retry.backoff.ms, producer, retry.backoff.ms, 45000",
        "consumer.retry.backoff.ms, producer, retry.backoff.ms, 2"
    })
    void aUsersPropertyOutranksOurTuningForTheClientsThatItNames(
            String given, String client, String name, String inForce) {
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
                Map.of(given, "45000"));
        StreamsConfig config = new StreamsConfig(StreamsProperties.of(kafka, 1, Path.of("state"), "localhost:1"));

        Map<String, Object> properties = client.equals("consumer")
                ? config.getMainConsumerConfigs("app", "id", 0)
                : config.getProducerConfigs("id");
        assertThat(properties.get(name)).hasToString(inForce);
    }
}
