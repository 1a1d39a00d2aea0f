package dev.payonce.cli.init;

import java.util.Collection;
import java.util.List;

/** What the records say of one variable. */
sealed interface Finding {
    /** The service's own default reads the records rightly. */
    Finding USUAL = new Settled("");

    record Settled(String value) implements Finding {}

    /** The records can be read in more than one way. The likeliest choice comes first. */
    record Question(String text, List<Choice> choices) implements Finding {}

    /** A value for the variable. What it would charge is {@code shown} only if that can be no more than ids and amounts. */
    record Choice(String value, String remark, boolean shown) {
        static Choice of(String value) {
            return new Choice(value, "", true);
        }
    }

    static Finding ask(String text, Collection<String> values) {
        return new Question(text, values.stream().map(Choice::of).toList());
    }
}
