package dev.payonce.search.api;

import dev.payonce.events.IdSpelling;
import dev.payonce.search.join.Payment;
import jakarta.ws.rs.BadRequestException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Every word must match; the closer the match, the higher the score. Scores are fixed, not drawn from how rare a word
 * is, so new orders move no other order's score and a cursor stays true.
 */
final class OrderQuery {
    private static final int MAX_WORDS = 16;
    private static final Pattern SPACE = Pattern.compile("(?U)\\s+");

    private OrderQuery() {}

    /** The text only ever becomes a JSON string, never query syntax. */
    static Map<String, Object> of(String typed, Set<Payment.Status> statuses) {
        var text = Normalizer.normalize(typed, Normalizer.Form.NFC).strip();
        var words = SPACE.splitAsStream(text)
                .filter(word -> word.codePoints().anyMatch(Character::isLetterOrDigit))
                .toList();
        if (words.size() > MAX_WORDS || (words.isEmpty() && !text.isEmpty())) {
            throw new BadRequestException("q must be empty or hold 1 to " + MAX_WORDS + " words");
        }
        var filters = new ArrayList<>(List.of(clause("term", "visible", true)));
        if (!statuses.isEmpty()) {
            filters.add(clause("terms", "payment.status", statuses));
        }
        var required = words.stream().map(OrderQuery::word).toList();
        return Map.of("bool", Map.of("filter", filters, "must", required, "should", bonuses(text)));
    }

    private static Map<String, Object> word(String word) {
        var allOfIt = Map.of("query", word, "operator", "and");
        var ways = List.of(
                scoring(100, clause("term", "order_id", IdSpelling.of(word))),
                scoring(100, clause("term", "payment.charge_id", word)),
                scoring(8, clause("match", "names", allOfIt)),
                scoring(4, clause("match", "names.prefix", allOfIt)),
                scoring(3, clause("match", "names.korean", allOfIt)),
                scoring(1, clause("match", "names", Map.of("query", word, "operator", "and", "fuzziness", "AUTO"))));
        return Map.of("dis_max", Map.of("queries", ways));
    }

    /** For words that stand together, most of all when they are a whole name. */
    private static List<Map<String, Object>> bonuses(String text) {
        return List.of(
                scoring(2, clause("term", "names.whole", text)),
                scoring(2, clause("match_phrase", "customer_name", text)),
                scoring(1, clause("match_phrase", "products", text)));
    }

    private static Map<String, Object> scoring(int score, Map<String, Object> query) {
        return Map.of("constant_score", Map.of("filter", query, "boost", score));
    }

    private static Map<String, Object> clause(String kind, String field, Object value) {
        return Map.of(kind, Map.of(field, value));
    }
}
