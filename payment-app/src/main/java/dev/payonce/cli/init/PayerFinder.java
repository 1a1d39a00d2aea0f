package dev.payonce.cli.init;

import dev.payonce.cli.init.Finding.Choice;
import dev.payonce.cli.init.Finding.Question;
import dev.payonce.cli.init.Finding.Settled;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Payer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds one half of the payer. Its values are never shown. */
enum PayerFinder {
    CUSTOMER(
            "customer",
            "(customer|payer)(id|ref|reference)",
            "cus_\\w+",
            "(user|buyer|client|account|customer) ?(id)?$"),
    PAYMENT_METHOD(
            "payment method",
            "paymentmethod(id|token|ref)?|(payment|card)token",
            "pm_\\w+",
            "token|method|card|source|instrument");

    private final String what;
    private final Pattern name;
    private final Pattern stripeId;
    private final String farFetched;

    PayerFinder(String what, String name, String stripeId, String farFetched) {
        this.what = what;
        this.name = Pattern.compile(
                "(" + Field.WRAPPERS + "|payment|billing|payer|customer|stripe|provider|psp|gateway)*(" + name + ")");
        this.stripeId = Pattern.compile(stripeId);
        this.farFetched = farFetched;
    }

    Finding place(Draft draft, Variable variable) {
        List<Event> orders = draft.events(Event.Role.CHARGE);
        List<Field> fields = Field.allIn(orders).stream()
                .filter(field -> !field.isInArray() && !field.setting().equals("key"))
                .toList();
        List<Field> candidates = fields.stream()
                .filter(field ->
                        field.isCalled(name) || field.texts().values().stream().allMatch(stripeId.asMatchPredicate()))
                .toList();
        if (candidates.stream().map(Field::texts).distinct().count() == 1) {
            String setting = candidates.get(0).setting();
            return payersIn(draft.with(variable, setting)).equals(payersIn(draft))
                    ? Finding.USUAL
                    : new Settled(setting);
        } else if (orders.isEmpty() || (candidates.isEmpty() && !draft.needsPayer())) {
            return Finding.USUAL;
        }
        return new Question(
                "Which place holds the provider's id for the " + what + "?",
                (candidates.isEmpty() ? fields.stream().filter(field -> field.says(farFetched)) : candidates.stream())
                        .map(field -> new Choice(
                                field.setting(),
                                "in " + field.texts().size() + " of " + orders.size() + " orders",
                                false))
                        .toList());
    }

    private static List<Optional<Payer>> payersIn(Draft draft) {
        return draft.probe().entries().stream()
                .map(entry -> entry.order().map(OrderEvent.Created::payer))
                .toList();
    }
}
