package dev.payonce.search.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.events.IdSpelling;

/** Spells an order id as the saga topic does. */
final class OrderIds {

    /** OpenSearch's limit for a document's id. */
    private static final int MAX_BYTES = 512;

    private OrderIds() {}

    static String checked(String id) throws Unreadable {
        if (id.isEmpty() || id.getBytes(UTF_8).length > MAX_BYTES) {
            throw new Unreadable("its order id is empty or longer than " + MAX_BYTES + " bytes");
        }
        return IdSpelling.of(id);
    }
}
