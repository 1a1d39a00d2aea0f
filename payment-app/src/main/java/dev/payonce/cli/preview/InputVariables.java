package dev.payonce.cli.preview;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.CaseFormat;
import dev.payonce.outbox.InputSettings;
import java.util.LinkedHashMap;
import java.util.Map;

/** The input settings under the names of their variables. */
public final class InputVariables {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final Map<String, String> DEFAULTS = of(InputSettings.of(Map.of()));

    private InputVariables() {}

    /** Every variable, in the order of the settings. One that is unset is empty. */
    public static Map<String, String> of(InputSettings settings) {
        Map<String, String> variables = new LinkedHashMap<>();
        MAPPER.convertValue(settings, new TypeReference<Map<String, String>>() {})
                .forEach((setting, value) -> variables.put(nameOf(setting), value));
        return variables;
    }

    public static String defaultOf(String variable) {
        return DEFAULTS.getOrDefault(variable, "");
    }

    /** AMOUNT_FIELD for amountField. */
    public static String nameOf(String setting) {
        return CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, setting);
    }
}
