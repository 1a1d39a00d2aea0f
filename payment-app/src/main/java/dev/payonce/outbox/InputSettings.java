package dev.payonce.outbox;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.base.Splitter;
import dev.payonce.outbox.TypeNames.Meaning;
import io.dropwizard.validation.ValidationMethod;
import jakarta.validation.constraints.Pattern;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code input} section of the configuration. An unset value is empty, or has its default. Lists stay as text. */
public record InputSettings(
        String defaultCurrency,
        String amountUnit,

        @Pattern(regexp = POINTERS, message = POINTERS_RULE + "/total")
        String amountField,

        @Pattern(regexp = "(?i)refuse|half_up|half_even", message = "must be refuse, half_up or half_even")
        String amountRounding,

        @Pattern(regexp = POINTERS, message = POINTERS_RULE + "/price/currency")
        String currencyField,

        @Pattern(regexp = POINTERS, message = POINTERS_RULE + "/amount")
        String refundAmountField,

        String chargeEvent,
        String cancelEvent,
        String ignoreEvents,
        String defaultEventType,

        @Pattern(regexp = Places.SYNTAX, message = PLACES_RULE)
        String eventTypeField,

        @Pattern(regexp = Places.SYNTAX, message = PLACES_RULE)
        String eventIdField,

        @Pattern(regexp = Places.SYNTAX, message = PLACES_RULE)
        String orderIdField,

        @Pattern(regexp = Places.SYNTAX, message = PLACES_RULE)
        String customerField,

        @Pattern(regexp = Places.SYNTAX, message = PLACES_RULE)
        String paymentMethodField,

        String payloadColumn) {

    private static final String POINTERS = "|/[^,]*(,\\s*/[^,]*)*";
    private static final String POINTERS_RULE =
            "must be a JSON pointer into the payload, or several with commas between. Each starts with a slash: ";
    private static final String PLACES_RULE =
            "must be a JSON pointer into the payload, such as /order/number, or header:NAME, column:NAME,"
                    + " cloudevent:NAME, key or aggregate_id; or several with commas between";
    private static final String CHARGE_EVENT = "OrderCreated";
    private static final String CANCEL_EVENT = "OrderCancelled,OrderCanceled";

    public InputSettings(
            @Nullable String defaultCurrency,
            @Nullable String amountUnit,
            @Nullable String amountField,
            @Nullable String amountRounding,
            @Nullable String currencyField,
            @Nullable String refundAmountField,
            @Nullable String chargeEvent,
            @Nullable String cancelEvent,
            @Nullable String ignoreEvents,
            @Nullable String defaultEventType,
            @Nullable String eventTypeField,
            @Nullable String eventIdField,
            @Nullable String orderIdField,
            @Nullable String customerField,
            @Nullable String paymentMethodField,
            @Nullable String payloadColumn) {
        this.defaultCurrency = or(defaultCurrency, "");
        this.amountUnit = or(amountUnit, "");
        this.amountField = or(amountField, "/total");
        this.amountRounding = or(amountRounding, "refuse");
        this.currencyField = or(currencyField, "");
        this.refundAmountField = or(refundAmountField, "/amount");
        this.chargeEvent = or(chargeEvent, CHARGE_EVENT);
        this.cancelEvent = or(cancelEvent, CANCEL_EVENT);
        this.ignoreEvents = or(ignoreEvents, "");
        this.defaultEventType = or(defaultEventType, "");
        this.eventTypeField = or(eventTypeField, "");
        this.eventIdField = or(eventIdField, "");
        this.orderIdField = or(orderIdField, "");
        this.customerField = or(customerField, "");
        this.paymentMethodField = or(paymentMethodField, "");
        this.payloadColumn = or(payloadColumn, "payload");
    }

    /** From variables such as {@code AMOUNT_FIELD}. Those of other sections are passed over, and nothing is validated. */
    public static InputSettings of(Map<String, String> variables) {
        return new InputSettings(
                variables.get("DEFAULT_CURRENCY"),
                variables.get("AMOUNT_UNIT"),
                variables.get("AMOUNT_FIELD"),
                variables.get("AMOUNT_ROUNDING"),
                variables.get("CURRENCY_FIELD"),
                variables.get("REFUND_AMOUNT_FIELD"),
                variables.get("CHARGE_EVENT"),
                variables.get("CANCEL_EVENT"),
                variables.get("IGNORE_EVENTS"),
                variables.get("DEFAULT_EVENT_TYPE"),
                variables.get("EVENT_TYPE_FIELD"),
                variables.get("EVENT_ID_FIELD"),
                variables.get("ORDER_ID_FIELD"),
                variables.get("CUSTOMER_FIELD"),
                variables.get("PAYMENT_METHOD_FIELD"),
                variables.get("PAYLOAD_COLUMN"));
    }

    /** The items of a setting that is a list. */
    public static List<String> items(String list) {
        return Splitter.on(',').trimResults().omitEmptyStrings().splitToList(list);
    }

    @JsonIgnore
    @ValidationMethod(
            message = "DEFAULT_CURRENCY is required: the ISO 4217 code, such as USD, in which to charge an event that"
                    + " names no currency, or 'none' to refuse such events. A guess would charge the wrong money")
    public boolean isDefaultCurrencySet() {
        return !defaultCurrency.isEmpty();
    }

    @JsonIgnore
    @ValidationMethod(message = "DEFAULT_CURRENCY must be an ISO 4217 code with minor units, such as USD, or 'none'")
    public boolean isDefaultCurrencyKnown() {
        return isNone(defaultCurrency) || Currencies.ofCode(defaultCurrency) != null;
    }

    @JsonIgnore
    @ValidationMethod(
            message =
                    "AMOUNT_UNIT is required, and must be 'major' (19.99 dollars) or 'minor' (1999 cents). A wrong guess"
                            + " would charge a hundredfold")
    public boolean isAmountUnitKnown() {
        return inMinorUnits() || amountUnit.equalsIgnoreCase("major");
    }

    @JsonIgnore
    @ValidationMethod(message = "DEFAULT_EVENT_TYPE must be a type in CHARGE_EVENT or CANCEL_EVENT, or be left unset")
    public boolean isDefaultEventTypeKnown() {
        return isNone(defaultEventType) || defaultMeaning() != null;
    }

    @JsonIgnore
    @ValidationMethod(
            message =
                    "CHARGE_EVENT, CANCEL_EVENT and IGNORE_EVENTS must not share a type, in any spelling. Unset, the first two are "
                            + CHARGE_EVENT + " and " + CANCEL_EVENT)
    public boolean isEachTypeListedOnce() {
        List<String> names = Stream.of(chargeEvent, cancelEvent, ignoreEvents)
                .flatMap(list -> items(list).stream().map(TypeNames::fold).distinct())
                .toList();
        return Set.copyOf(names).size() == names.size();
    }

    boolean inMinorUnits() {
        return amountUnit.equalsIgnoreCase("minor");
    }

    RoundingMode roundingMode() {
        return amountRounding.equalsIgnoreCase("refuse")
                ? RoundingMode.UNNECESSARY
                : RoundingMode.valueOf(amountRounding.toUpperCase(Locale.ROOT));
    }

    /** Null unless DEFAULT_EVENT_TYPE charges or cancels. */
    @Nullable
    Meaning defaultMeaning() {
        Meaning meaning = new TypeNames(this).meaningOf(defaultEventType);
        return meaning == Meaning.CHARGE || meaning == Meaning.CANCEL ? meaning : null;
    }

    private static boolean isNone(String value) {
        return value.isEmpty() || value.equalsIgnoreCase("none");
    }

    private static String or(@Nullable String value, String unset) {
        return value == null || value.isBlank() ? unset : value.strip();
    }
}
