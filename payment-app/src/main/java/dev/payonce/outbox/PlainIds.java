package dev.payonce.outbox;

import com.google.common.base.CharMatcher;
import dev.payonce.events.IdSpelling;
import dev.payonce.outbox.tree.Node;
import dev.payonce.outbox.tree.Utf8;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;

/** What an id would be as plain text, had a column's type not padded it or made it binary. */
final class PlainIds {
    private static final int UUID_BYTES = 16;
    private static final Pattern HEX_UUID = Pattern.compile("\\p{XDigit}{32}");
    private static final Pattern TEXT_ID = Pattern.compile("[\\w.:/-]{2,}[ \\x00]*");
    private static final Pattern LEADING_ZEROS = Pattern.compile("^0+(?=\\d++$)");
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.is('\0'));

    private PlainIds() {}

    static boolean agree(String one, String other) {
        return one.equals(other) || one.equals(of(other)) || of(one).equals(other) || of(one).equals(of(other));
    }

    static String of(String id) {
        if (HEX_UUID.matcher(id).matches()) {
            return uuidOf(ByteBuffer.wrap(HexFormat.of().parseHex(id)));
        }
        String text = id;
        if (id.length() % 4 == 0 && Wrapping.bytesOf(new Node.Text(id)) instanceof Node.Bytes bytes) {
            String decoded = Utf8.decode(bytes.content());
            if (decoded != null && TEXT_ID.matcher(decoded).matches()) {
                text = decoded;
            } else if (bytes.content().remaining() == UUID_BYTES) {
                return uuidOf(bytes.content());
            }
        }
        String plain = LEADING_ZEROS.matcher(PADDING.trimFrom(text)).replaceFirst("");
        return plain.isEmpty() ? id : IdSpelling.of(plain);
    }

    private static String uuidOf(ByteBuffer bytes) {
        return new UUID(bytes.getLong(), bytes.getLong()).toString();
    }
}
