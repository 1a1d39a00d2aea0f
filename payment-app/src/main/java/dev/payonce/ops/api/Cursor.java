package dev.payonce.ops.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.payonce.ops.metrics.OpenPayment;
import jakarta.ws.rs.BadRequestException;
import java.util.Base64;

/** A place among the open payments, as text that is safe in a URL. The empty text is the start. */
final class Cursor {
    private Cursor() {}

    static String write(OpenPayment place) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString((place.since() + ":" + place.orderId()).getBytes(UTF_8));
    }

    static OpenPayment read(String cursor) {
        if (cursor.isEmpty()) {
            return OpenPayment.BEFORE_ALL;
        }
        try {
            String place = new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
            int colon = place.indexOf(':');
            return new OpenPayment(Long.parseLong(place.substring(0, Math.max(colon, 0))), place.substring(colon + 1));
        } catch (IllegalArgumentException e) {
            throw new BadRequestException("after must be the \"next\" of an earlier page.", e);
        }
    }
}
