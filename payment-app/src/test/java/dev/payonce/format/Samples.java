package dev.payonce.format;

import dev.payonce.payment.Money;
import dev.payonce.payment.Place;
import dev.payonce.payment.State;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes up any value of a record or sealed type from its declaration, so that a new field or case cannot be missed. */
final class Samples {
    private final Random random;
    private final String orderId;

    Samples(long seed) {
        random = new Random(seed);
        orderId = text();
    }

    <T> T any(Class<T> type) {
        return type.cast(valueOf(type));
    }

    private Object valueOf(Type generic) {
        if (generic instanceof ParameterizedType collection) {
            return collection.getRawType() == Map.class
                    ? Map.of("a" + text(), text(), "b" + text(), text())
                    : Stream.generate(() -> valueOf(collection.getActualTypeArguments()[0]))
                            .limit(random.nextInt(4))
                            .toList();
        }
        Class<?> type = (Class<?>) generic;
        if (type == long.class || type == Long.class) {
            return random.nextLong() >> random.nextInt(Long.SIZE);
        } else if (type == int.class) {
            return random.nextInt() >> random.nextInt(Integer.SIZE);
        } else if (type == boolean.class) {
            return random.nextBoolean();
        } else if (type == String.class) {
            return text();
        } else if (type == Money.class) {
            return Money.of(random.nextLong() >>> (1 + random.nextInt(63)), oneOf(List.of("VND", "EUR", "KWD")));
        } else if (type == BigDecimal.class) {
            return BigDecimal.valueOf(random.nextLong(), random.nextInt(-3, 20));
        } else if (type == Currency.class) {
            return Currency.getInstance(oneOf(List.of("VND", "EUR")));
        } else if (type == Place.class) {
            return recordOf(Envelope.Source.class);
        } else if (type.isEnum()) {
            return oneOf(Arrays.asList(type.getEnumConstants()));
        } else if (type.isSealed()) {
            return valueOf(oneOf(Stream.of(type.getPermittedSubclasses())
                    .filter(permitted -> permitted != State.Unseen.class)
                    .toList()));
        }
        return recordOf(type);
    }

    private Object recordOf(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        try {
            return type.getDeclaredConstructor(
                            Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
                    .newInstance(Stream.of(components).map(this::componentOf).toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private @Nullable Object componentOf(RecordComponent component) {
        AnnotatedType type = component.getAnnotatedType();
        if (type.isAnnotationPresent(Nullable.class) && random.nextBoolean()) {
            return null;
        }
        return switch (component.getName()) {
            case "orderId" -> orderId;
            case "partition" -> random.nextInt(Integer.MAX_VALUE);
            default -> valueOf(type.getType());
        };
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(oneOf(List.of(2, 10, 300))); left > 0; left--) {
            text.append(oneOf(List.of("a", "7", "\0", "\"", "đ", "한", "💳")));
        }
        return text.toString();
    }

    private <T> T oneOf(List<T> values) {
        return values.get(random.nextInt(values.size()));
    }
}
