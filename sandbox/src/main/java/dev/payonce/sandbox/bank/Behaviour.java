package dev.payonce.sandbox.bank;

import io.vertx.core.json.JsonObject;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** An immutable value for every {@link Knob}. */
public final class Behaviour {

    public static final Behaviour NORMAL = new Behaviour(new EnumMap<>(Knob.class));

    private final EnumMap<Knob, Double> values;

    private Behaviour(EnumMap<Knob, Double> values) {
        this.values = values;
    }

    public Behaviour with(Knob knob, double value) {
        if (!(value >= 0 && value <= knob.max)) {
            throw new IllegalArgumentException("%s must be from 0 to %.0f".formatted(knob.key(), knob.max));
        }
        if (knob == Knob.OUTAGE_STATUS && value != 0 && (value < 400 || value > 599)) {
            throw new IllegalArgumentException(knob.key() + " must be 0, or from 400 to 599");
        }
        var changed = new EnumMap<>(values);
        changed.put(knob, value);
        return new Behaviour(changed);
    }

    Behaviour with(JsonObject changes) {
        Behaviour changed = this;
        for (var change : changes) {
            if (!(change.getValue() instanceof Number value)) {
                throw new IllegalArgumentException(change.getKey() + " must be a number");
            }
            changed = changed.with(Knob.of(change.getKey()), value.doubleValue());
        }
        return changed;
    }

    long whole(Knob knob) {
        return (long) get(knob);
    }

    boolean strikes(Knob share, RandomGenerator random) {
        return get(share) > 0 && random.nextDouble() < get(share);
    }

    /** The fault that the next call meets, if any. */
    @Nullable
    Knob drawFault(RandomGenerator random) {
        double draw = random.nextDouble();
        double spread = get(Knob.FAULTS) / Knob.CALL_FAULTS.size();
        for (Knob fault : Knob.CALL_FAULTS) {
            draw -= spread + get(fault);
            if (draw < 0) {
                return fault;
            }
        }
        return null;
    }

    JsonObject toJson() {
        var json = new JsonObject();
        for (Knob knob : Knob.values()) {
            json.put(knob.key(), knob.max == 1 ? BigDecimal.valueOf(get(knob)) : BigDecimal.valueOf(whole(knob)));
        }
        return json;
    }

    private double get(Knob knob) {
        Double set = values.get(knob);
        return set == null ? knob.normal : set;
    }
}
