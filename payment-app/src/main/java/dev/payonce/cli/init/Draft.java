package dev.payonce.cli.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.payonce.cli.preview.InputVariables;
import dev.payonce.cli.preview.Preview;
import dev.payonce.cli.preview.Sample;
import dev.payonce.outbox.Decoded;
import dev.payonce.outbox.InputSettings;
import dev.payonce.outbox.OutboxDecoder;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Refusal;
import dev.payonce.registry.SchemaRegistry;
import dev.payonce.topology.stage.ChargeFrom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** The records under the variables that are settled so far. All that is known of them comes from the real decoder. */
final class Draft {
    /** Holds each record's place, and stands in for an id that is not settled, so that the facts after it can be tried. */
    private static final String STAND_IN = "payonce.stand-in";

    private final List<Sample> samples;
    private final SchemaRegistry registry;
    private final boolean needsPayer;

    /** One that is settled as the service's default is empty. */
    private final Map<String, String> variables;

    private final Supplier<Preview> probe = Suppliers.memoize(() -> run(withStandIns(), false));
    private final Supplier<List<Event>> events = Suppliers.memoize(this::readEvents);

    Draft(List<Sample> samples, SchemaRegistry registry, boolean needsPayer, Map<String, String> variables) {
        this.samples = samples;
        this.registry = registry;
        this.needsPayer = needsPayer;
        this.variables = variables;
    }

    Draft with(Variable variable, String value) {
        Map<String, String> more = new LinkedHashMap<>(variables);
        more.put(variable.name(), value);
        return new Draft(samples, registry, needsPayer, more);
    }

    Draft without(Variable variable) {
        Map<String, String> fewer = new LinkedHashMap<>(variables);
        fewer.remove(variable.name());
        return new Draft(samples, registry, needsPayer, fewer);
    }

    boolean has(Variable variable) {
        return variables.containsKey(variable.name());
    }

    /** As the service would have it. */
    String get(Variable variable) {
        String value = variables.getOrDefault(variable.name(), "");
        return value.isEmpty() ? InputVariables.defaultOf(variable.name()) : value;
    }

    List<String> list(Variable variable) {
        return InputSettings.items(get(variable));
    }

    Map<String, String> variables() {
        return variables;
    }

    boolean needsPayer() {
        return needsPayer;
    }

    /** What the service would do, with stand-ins for what it needs and is not settled. It asks for no payer. */
    Preview probe() {
        return probe.get();
    }

    /** As {@link #probe}, and with the provider's need for a payer. */
    Preview preview() {
        return run(withStandIns(), needsPayer);
    }

    /** The stand-ins that change what a preview shows. */
    Map<String, String> assumptions() {
        Map<String, String> assumed = new LinkedHashMap<>();
        if (!has(Variable.DEFAULT_CURRENCY)) {
            assumed.put(Variable.DEFAULT_CURRENCY.name(), "USD");
        }
        if (!has(Variable.AMOUNT_UNIT)) {
            long badInMajor = with(Variable.AMOUNT_UNIT, "major").probe().refusedFor(Refusal.Reason.BAD_AMOUNT);
            boolean minor = badInMajor > 0
                    && with(Variable.AMOUNT_UNIT, "minor").probe().refusedFor(Refusal.Reason.BAD_AMOUNT) < badInMajor;
            assumed.put(Variable.AMOUNT_UNIT.name(), minor ? "minor" : "major");
        }
        return assumed;
    }

    /** The records that a producer wrote: no heartbeat, update or delete, and nothing that cannot be parsed. */
    List<Event> events() {
        return events.get();
    }

    List<Event> events(Event.Role... roles) {
        return events().stream()
                .filter(event -> List.of(roles).contains(event.role()))
                .toList();
    }

    List<String> otherPayloadColumns() {
        OutboxDecoder decoder = new OutboxDecoder(InputSettings.of(variables), registry, false);
        return samples.stream()
                .flatMap(sample -> decoder.otherPayloadColumnsOf(sample.value(), sample.headers()).stream())
                .distinct()
                .toList();
    }

    /** The ids of these events. They are all read as cancellations, which need nothing else. */
    Map<Event, OrderEvent.Cancelled> idsOf(List<Event> wanted) {
        Set<String> types = new LinkedHashSet<>(list(Variable.DEFAULT_EVENT_TYPE));
        wanted.stream().map(Event::type).filter(Objects::nonNull).forEach(types::add);
        Preview all = with(Variable.CHARGE_EVENT, STAND_IN)
                .with(Variable.CANCEL_EVENT, String.join(",", types))
                .with(Variable.AMOUNT_UNIT, "major")
                .probe();
        Map<Event, OrderEvent.Cancelled> ids = new LinkedHashMap<>();
        for (Event event : wanted) {
            if (event.in(all).event().orElse(null) instanceof OrderEvent.Cancelled cancelled) {
                ids.put(event, cancelled);
            }
        }
        return ids;
    }

    private Map<String, String> withStandIns() {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(assumptions());
        all.putIfAbsent(Variable.EVENT_ID_FIELD.name(), "header:" + STAND_IN);
        all.putIfAbsent(Variable.ORDER_ID_FIELD.name(), "header:" + STAND_IN);
        // In minor units a fraction means that the unit is wrong, which rounding would hide.
        if ("major".equalsIgnoreCase(all.get(Variable.AMOUNT_UNIT.name()))) {
            all.putIfAbsent(Variable.AMOUNT_ROUNDING.name(), "half_up");
        }
        return all;
    }

    private Preview run(Map<String, String> all, boolean withPayer) {
        List<Sample> marked = samples.stream()
                .map(sample -> new Sample(
                        sample.place(),
                        sample.timestamp(),
                        sample.key(),
                        sample.value(),
                        new RecordHeaders(sample.headers().toArray())
                                .add(STAND_IN, sample.place().getBytes(UTF_8))))
                .toList();
        return Preview.of(marked, new OutboxDecoder(InputSettings.of(all), registry, withPayer), ChargeFrom.BEGINNING);
    }

    private List<Event> readEvents() {
        List<Preview.Entry> entries = without(Variable.EVENT_ID_FIELD)
                .without(Variable.ORDER_ID_FIELD)
                .probe()
                .entries();
        OutboxDecoder decoder = new OutboxDecoder(InputSettings.of(variables), registry, false);
        List<Event> found = new ArrayList<>();
        for (int index = 0; index < samples.size(); index++) {
            Sample sample = samples.get(index);
            Preview.Entry entry = entries.get(index);
            Optional<OutboxDecoder.Contents> contents =
                    decoder.contentsOf(sample.key(), sample.value(), sample.headers());
            boolean housekeeping = entry.decoded() instanceof Decoded.Skipped skipped && skipped.type() == null;
            if (contents.isPresent() && !housekeeping) {
                found.add(new Event(
                        index,
                        Event.Role.of(entry),
                        contents.get().type(),
                        contents.get().fields()));
            }
        }
        return found;
    }
}
