package dev.payonce.outbox.tree;

import java.util.stream.Stream;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;

/** A record's headers, by names in any spelling. */
public final class LooseHeaders {
    private final Header[] headers;
    private final long nameBits;

    public LooseHeaders(Headers headers) {
        this.headers = headers.toArray();
        long bits = 0;
        for (Header header : this.headers) {
            bits |= LooseName.bitOf(header.key());
        }
        this.nameBits = bits;
    }

    public Stream<String> names() {
        return Stream.of(headers).map(Header::key);
    }

    /** The last header of that name, as Kafka has it. */
    public Node get(LooseName name) {
        if (name.mayBeAmong(nameBits)) {
            for (int i = headers.length - 1; i >= 0; i--) {
                if (name.matches(headers[i].key())) {
                    return headers[i].value() == null ? Node.Nothing.ABSENT : PayloadParser.scalar(headers[i].value());
                }
            }
        }
        return Node.Nothing.ABSENT;
    }
}
