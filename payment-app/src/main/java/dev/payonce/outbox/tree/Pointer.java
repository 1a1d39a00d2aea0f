package dev.payonce.outbox.tree;

import com.fasterxml.jackson.core.JsonPointer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON pointer from the settings. Its steps match names in any spelling, and {@code *} is every item of an array. */
public final class Pointer {
    private record Step(LooseName name, int index, boolean everyItem) {
        Node from(Node node) {
            int item = everyItem ? 0 : index;
            return node instanceof Node.Items list
                            && item >= 0
                            && item < list.items().size()
                    ? list.items().get(item)
                    : node.get(name);
        }
    }

    /** A node, with the way to it. */
    public record Spot(Node node, @Nullable Spot parent) {
        /** The object that holds this node. */
        public Node holder() {
            return parent == null ? Node.Nothing.ABSENT : parent.node();
        }

        @SuppressWarnings("ReferenceEquality") // An equal object elsewhere is another place.
        public boolean isWithin(Node ancestor) {
            return parent != null && (parent.node() == ancestor || parent.isWithin(ancestor));
        }
    }

    private final String spelling;
    private final List<Step> steps = new ArrayList<>();

    public Pointer(String spelling) {
        this.spelling = spelling;
        for (JsonPointer rest = JsonPointer.compile(spelling); !rest.matches(); rest = rest.tail()) {
            String name = rest.getMatchingProperty();
            steps.add(new Step(new LooseName(name), rest.getMatchingIndex(), name.equals("*")));
        }
    }

    /** The pointer's last step, as it was written. */
    public String lastName() {
        return steps.get(steps.size() - 1).name().toString();
    }

    public boolean startsIn(Node root) {
        return root.has(steps.get(0).name());
    }

    /** The first node that it leads to. */
    public Node in(Node root) {
        Node node = root;
        for (int i = 0; i < steps.size() && node.exists(); i++) {
            node = steps.get(i).from(node);
        }
        return node;
    }

    /** One spot, or one for each item that a {@code *} passes through. Its node is absent where the way ends early. */
    public List<Spot> spotsIn(Node root) {

        List<Spot> spots = new ArrayList<>(1);
        follow(new Spot(root, null), 0, spots);
        return spots;
    }

    private void follow(Spot from, int taken, List<Spot> spots) {
        if (taken == steps.size()) {
            spots.add(from);
            return;
        }
        Step step = steps.get(taken);
        if (from.node() instanceof Node.Items list && step.everyItem()) {
            list.items().forEach(item -> follow(new Spot(item, from), taken + 1, spots));
        } else {
            follow(new Spot(step.from(from.node()), from), taken + 1, spots);
        }
    }

    @Override
    public String toString() {
        return spelling;
    }
}
