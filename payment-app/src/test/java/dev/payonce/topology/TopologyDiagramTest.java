package dev.payonce.topology;

import dev.payonce.Manual;
import dev.payonce.topology.ledger.BeforeCommit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.streams.TopologyDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopologyDiagramTest {
    private final Set<String> edges = new TreeSet<>();

    @Test
    void theManualShowsTheTopologyAsItIsBuilt(@TempDir Path stateDir) throws IOException {
        try (TopologyRig rig = new TopologyRig(stateDir, new TopologyRig.Setup())) {
            for (TopologyDescription.Subtopology part : rig.topology.describe().subtopologies()) {
                for (TopologyDescription.Node node : part.nodes()) {
                    if (node instanceof TopologyDescription.Source source) {
                        source.successors().forEach(stage -> draw(source, (TopologyDescription.Processor) stage));
                    }
                }
            }
        }
        Manual.assertDiagram("design.md", "## The flow", "flowchart LR\n" + String.join("", edges));
    }

    private void draw(TopologyDescription.Source source, TopologyDescription.Processor stage) {
        String box = id("stage", stage.name()) + "(" + stage.name() + ")";
        source.topicSet().forEach(topic -> edges.add("  " + topic(topic) + " --> " + box + "\n"));
        stage.stores().stream()
                .filter(store -> !store.equals(BeforeCommit.NAME))
                .forEach(store -> edges.add("  " + box + " -.- " + id("store", store) + "[(" + store + ")]\n"));
        drawExits(box, stage);
    }

    private void drawExits(String box, TopologyDescription.Node node) {
        if (node instanceof TopologyDescription.Sink sink) {
            edges.add("  " + box + " --> " + topic(sink.topic() == null ? "named by the record" : sink.topic()) + "\n");
        }
        node.successors().forEach(next -> drawExits(box, next));
    }

    /** A repartition topic is described with the application id by some nodes, and without it by others. */
    private static String topic(String name) {
        String plain = name.replaceFirst("^payonce-", "").replaceFirst("-repartition$", "");
        return id("topic", plain) + "[[" + plain + "]]";
    }

    private static String id(String kind, String name) {
        return kind + "_" + name.replaceAll("\\W", "_");
    }
}
