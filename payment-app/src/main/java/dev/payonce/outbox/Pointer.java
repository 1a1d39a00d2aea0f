package dev.payonce.outbox;

import com.fasterxml.jackson.core.JsonPointer;
import java.util.ArrayList;
import java.util.List;

/** A JSON pointer from the settings. Its steps match names in any spelling, and the empty one finds nothing. */
final class Pointer {
    private record Step(LooseName name, int index) {}

    private final List<Step> steps = new ArrayList<>();

    Pointer(String pointer) {
        for (JsonPointer rest = JsonPointer.compile(pointer); !rest.matches(); rest = rest.tail()) {
            steps.add(new Step(new LooseName(rest.getMatchingProperty()), rest.getMatchingIndex()));
        }
    }

    Node in(Node payload) {
        Node node = steps.isEmpty() ? Node.Nothing.ABSENT : payload;
        for (Step step : steps) {
            node = node instanceof Node.Items list
                            && step.index() >= 0
                            && step.index() < list.items().size()
                    ? list.items().get(step.index())
                    : node.get(step.name());
        }
        return node;
    }
}
