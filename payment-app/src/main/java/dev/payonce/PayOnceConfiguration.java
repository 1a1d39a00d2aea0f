package dev.payonce;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.payonce.bank.BankSettings;
import dev.payonce.eventuate.EventuateSettings;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.ops.OpsSettings;
import dev.payonce.ops.pipeline.PipelineSettings;
import dev.payonce.outbox.InputSettings;
import dev.payonce.registry.RegistrySettings;
import dev.payonce.saga.SagaSettings;
import dev.payonce.topology.stage.ChargeFrom;
import io.dropwizard.core.Configuration;
import io.dropwizard.validation.ValidationMethod;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;

/** All of {@code config.yml}. Dropwizard fills it, and validates it before anything reads it. */
@SuppressWarnings("NullAway.Init")
public final class PayOnceConfiguration extends Configuration {
    @JsonProperty
    @NotNull(
            message = "is required: \"beginning\" to charge every order on the topic, or an instant such as"
                    + " 2027-03-01T09:00:00Z if another system has charged the orders before it.")
    ChargeFrom chargeFrom;

    @JsonProperty
    @NotNull
    @Valid
    InputSettings input;

    @JsonProperty
    @NotNull
    @Valid
    BankSettings bank;

    @JsonProperty
    @NotNull
    @Valid
    SagaSettings saga;

    @JsonProperty
    @NotNull
    @Valid
    KafkaSettings kafka;

    @JsonProperty
    @NotNull
    @Valid
    RegistrySettings schemaRegistry;

    @JsonProperty
    @NotNull
    @Valid
    PipelineSettings pipeline = PipelineSettings.OFF;

    @JsonProperty
    @NotNull
    @Valid
    OpsSettings ops;

    @JsonProperty
    @NotNull
    @Valid
    EventuateSettings eventuate = EventuateSettings.OFF;

    @JsonIgnore
    @ValidationMethod(message = "eventuate.channel must be a topic that the service has no other use for")
    public boolean isCommandChannelItsOwn() {
        return kafka == null
                || eventuate == null
                || eventuate.channel() == null
                || !kafka.isReserved(eventuate.channel());
    }
}
