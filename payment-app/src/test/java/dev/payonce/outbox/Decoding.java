package dev.payonce.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Splitter;
import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.StatedAmount;
import dev.payonce.registry.FakeRegistry;
import dev.payonce.registry.SchemaRegistry;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** A decoder with a registry behind it, and short ways to feed it and to state what came out. */
public final class Decoding implements AutoCloseable {
    public static final InputSettings DOLLARS = settings(Map.of());

    final FakeRegistry fake = new FakeRegistry();
    private final SchemaRegistry registry = fake.client();
    private OutboxDecoder decoder = new OutboxDecoder(DOLLARS, registry, false);

    Decoding with(InputSettings settings) {
        decoder = new OutboxDecoder(settings, registry, false);
        return this;
    }

    /** Takes NAME=value pairs with spaces between, or null for none. */
    Decoding with(String variables) {
        return with(settings(
                variables == null
                        ? Map.of()
                        : Splitter.on(' ').withKeyValueSeparator('=').split(variables)));
    }

    /** These variables, over dollars in major units. */
    public static InputSettings settings(Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(Map.of("DEFAULT_CURRENCY", "USD", "AMOUNT_UNIT", "major"));
        all.putAll(variables);
        return InputSettings.of(all);
    }

    /** A routed OrderCreated with the event id e1 and the key k1. In all text, ' stands for a double quote. */
    String created(String payload) {
        return text("k1", payload, "id=e1", "eventType=OrderCreated");
    }

    String text(String key, String value, String... headers) {
        return describe(decode(utf8(key), utf8(value), headers(headers)));
    }

    /** Waits for the schema, as the topology would. */
    Decoded decode(byte[] key, byte[] value, Headers headers) {
        Decoded first = decoder.decode(key, value, headers, false);
        return first instanceof Decoded.AwaitingSchema
                ? await().until(
                                () -> decoder.decode(key, value, headers, false),
                                next -> !(next instanceof Decoded.AwaitingSchema))
                : first;
    }

    static Headers headers(String... namesAndValues) {
        Headers headers = new RecordHeaders();
        for (String header : namesAndValues) {
            String[] parts = header.split("=", 2);
            headers.add(parts[0], utf8(parts[1]));
        }
        return headers;
    }

    static byte[] utf8(String text) {
        return text == null ? null : text.replace('\'', '"').getBytes(UTF_8);
    }

    static String describe(Decoded decoded) {
        if (decoded instanceof Decoded.Event event) {
            String what = event.event() instanceof OrderEvent.Created created
                    ? created.amount().toString()
                    : cancelled((OrderEvent.Cancelled) event.event());
            return String.join(" ", event.event().eventId(), event.event().orderId(), what)
                    + (event.snapshot() ? " snapshot" : "");
        }
        return decoded instanceof Decoded.Refused refused
                ? refused.refusal().reason().code()
                : ((Decoded.Skipped) decoded).why().name();
    }

    private static String cancelled(OrderEvent.Cancelled event) {
        StatedAmount amount = event.amount();
        return "cancelled"
                + (amount == null
                        ? ""
                        : " " + amount.value().toPlainString()
                                + (amount.currency() == null ? "" : " " + amount.currency()))
                + (event.otherSpelling() == null ? "" : " or " + event.otherSpelling());
    }

    @Override
    public void close() {
        registry.close();
        fake.close();
    }
}
