package dev.payonce.cli.init;

import dev.payonce.cli.preview.InputVariables;
import dev.payonce.outbox.InputSettings;
import dev.payonce.topology.stage.ChargeFrom;
import io.dropwizard.validation.BaseValidator;
import jakarta.validation.Validator;
import jakarta.validation.constraints.Pattern;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** The service's own rules for its settings, held against the variables that are settled so far. */
final class Rules {
    private static final Validator VALIDATOR = BaseValidator.newValidator();

    private Rules() {}

    /** Throws with a sentence that names the variable. */
    static void check(Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(Map.of("DEFAULT_CURRENCY", "none", "AMOUNT_UNIT", "major"));
        all.putAll(variables);
        VALIDATOR.validate(InputSettings.of(all)).stream()
                .map(broken -> broken.getConstraintDescriptor().getAnnotation() instanceof Pattern
                        ? InputVariables.nameOf(broken.getPropertyPath().toString()) + " " + broken.getMessage()
                        : broken.getMessage())
                .min(Comparator.naturalOrder())
                .ifPresent(rule -> {
                    throw new IllegalArgumentException(rule + ".");
                });
        try {
            ChargeFrom.parse(variables.getOrDefault("CHARGE_FROM", "beginning"));
        } catch (IllegalArgumentException wrong) {
            throw new IllegalArgumentException("CHARGE_FROM " + wrong.getMessage() + ".", wrong);
        }
    }
}
