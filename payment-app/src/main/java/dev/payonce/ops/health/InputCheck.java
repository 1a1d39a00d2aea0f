package dev.payonce.ops.health;

import com.codahale.metrics.health.HealthCheck;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.payonce.format.Gap;
import dev.payonce.topology.stage.ChargeFrom;
import dev.payonce.topology.stage.Drought;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Degraded while orders may not be getting through, for any of several reasons. A restart would cure none of them. */
public final class InputCheck extends HealthCheck {
    private static final int MOST_TYPES_NAMED = 10;
    private static final int MOST_PARTITIONS_NAMED = 8;

    /**
     * One way in which the input can be wrong.
     *
     * @param code its label in {@code payonce_input_trouble}
     * @param finding the cause and its cure, while there is one. It must not block
     */
    public record Reason(String code, Supplier<Optional<String>> finding) {}

    private final List<Reason> reasons;

    public InputCheck(Reason... reasons) {
        this.reasons = List.of(reasons);
    }

    public static Reason noneOurs(Drought drought) {
        return new Reason("none_ours", () -> drought.instead().map(InputCheck::explain));
    }

    public static Reason settingAside(ChargeFrom chargeFrom, InstantSource clock) {
        String finding = "CHARGE_FROM lies ahead, so until " + Instant.ofEpochMilli(chargeFrom.millis())
                + " new orders are set aside as external, and not charged. If no other system charges them, correct"
                + " CHARGE_FROM and run external release.";
        return new Reason(
                "charge_from_ahead",
                () -> chargeFrom.excludes(clock.millis()) ? Optional.of(finding) : Optional.empty());
    }

    public static Reason gaps(Supplier<List<Gap>> open) {
        return listing(
                "gap",
                () -> Lists.transform(open.get(), Gap::describe),
                "; ",
                "Orders may have expired unread: %s. Send them again with resend.sql, and then run gaps acknowledge.");
    }

    public static Reason held(Supplier<List<String>> explanations) {
        return listing("held", explanations, " ", "%s");
    }

    public static Reason unread(Supplier<List<String>> partitions) {
        return listing(
                "unread",
                partitions,
                "; ",
                "Records wait, and no instance reads them: %s. See the check processing on every instance.");
    }

    private static Reason listing(String code, Supplier<List<String>> items, String separator, String sentence) {
        return new Reason(code, () -> {
            List<String> all = items.get();
            int more = all.size() - MOST_PARTITIONS_NAMED;
            String named = String.join(separator, Iterables.limit(all, MOST_PARTITIONS_NAMED));
            return all.isEmpty()
                    ? Optional.empty()
                    : Optional.of(sentence.formatted(more > 0 ? named + " (and " + more + " more)" : named));
        });
    }

    public List<Reason> reasons() {
        return reasons;
    }

    @Override
    protected Result check() {
        List<String> findings = reasons.stream()
                .flatMap(reason -> reason.finding().get().stream())
                .toList();
        return findings.isEmpty() ? Result.healthy() : OutageCheck.degraded(String.join(" ", findings));
    }

    private static String explain(Drought.Instead instead) {
        StringBuilder text = new StringBuilder("Records arrive, and none is an order event.");
        List<String> types = instead.types();
        if (!types.isEmpty()) {
            text.append(" Skipped types: ")
                    .append(types.stream()
                            .limit(MOST_TYPES_NAMED)
                            .map(type -> "'" + type + "'")
                            .collect(Collectors.joining(", ")))
                    .append(types.size() > MOST_TYPES_NAMED ? " and more." : ".")
                    .append(
                            " If one is yours, add it to CHARGE_EVENT or CANCEL_EVENT, restart, and run reread --type with its name. Add the others to IGNORE_EVENTS.");
        }
        if (!instead.refusals().isEmpty()) {
            text.append(" Refused as: ")
                    .append(String.join(", ", instead.refusals()))
                    .append(". Run dead-letters list for the cure.");
        }
        return text.toString();
    }
}
