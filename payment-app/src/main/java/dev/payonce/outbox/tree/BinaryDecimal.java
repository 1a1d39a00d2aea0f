package dev.payonce.outbox.tree;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Decimals as Connect and Avro write them: a two's-complement integer, and a scale that is kept elsewhere. */
final class BinaryDecimal {
    private static final int MAX_BYTES = 256;
    private static final LooseName SCALE = new LooseName("scale");
    private static final LooseName VALUE = new LooseName("value");

    private BinaryDecimal() {}

    /** Leaves as it is whatever is no such decimal. */
    static Node of(Node unscaled, @Nullable String scale) {
        if (unscaled instanceof Node.Bytes bytes
                && scale != null
                && bytes.content().capacity() <= MAX_BYTES) {
            try {
                BigInteger digits = new BigInteger(bytes.content().array());
                return new Node.Numeral(new BigDecimal(digits, Integer.parseInt(scale)).toString());
            } catch (NumberFormatException e) {
                return unscaled;
            }
        }
        return unscaled;
    }

    /** Debezium sends a NUMERIC column of no fixed scale as a struct that carries its own. */
    static Node ifVariableScale(@Nullable String schemaName, Node.Struct struct) {
        return "io.debezium.data.VariableScaleDecimal".equals(schemaName)
                ? of(struct.get(VALUE), struct.get(SCALE).text())
                : struct;
    }
}
