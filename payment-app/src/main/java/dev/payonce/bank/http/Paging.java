package dev.payonce.bank.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.MultiMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Knows the usual ways in which an API says that a list goes on. The protocol has no pages, but banks do. */
final class Paging {
    private static final Pattern NOT_A_LETTER = Pattern.compile("[^a-z]");
    private static final Pattern MORE =
            Pattern.compile("(x|has|is|odata)?(next.*|more.*|truncated|cursor|after|continuation.*)");
    private static final Pattern TOTAL = Pattern.compile("x?(count|total(count|items|results|elements|records|size)?)");
    private static final Pattern PAGES = Pattern.compile("x?(totalpages|pagecount|pages|lastpage)");
    private static final Pattern NEXT_LINK = Pattern.compile("(?i)rel=\"?next");

    private Paging() {}

    static boolean goesOn(JsonNode page, MultiMap headers, int listed) {
        for (Map.Entry<String, String> header : headers) {
            String name = plain(header.getKey());
            if (name.equals("link")
                    ? NEXT_LINK.matcher(header.getValue()).find()
                    : says(name, header.getValue(), listed)) {
                return true;
            }
        }
        return page.propertyStream()
                .anyMatch(field -> !field.getKey().equals("data") && says(field.getKey(), field.getValue(), listed));
    }

    private static boolean says(String field, JsonNode value, int listed) {
        String name = plain(field);
        if (value.isValueNode()) {
            return (name.equals("rel") && value.asText().equals("next")) || says(name, value.asText(""), listed);
        }
        // What is inside "next", such as an "href", speaks for it.
        boolean speaksForIt = value.isArray() || MORE.matcher(name).matches();
        return speaksForIt
                ? value.valueStream().anyMatch(inner -> says(name, inner, listed))
                : value.propertyStream().anyMatch(inner -> says(inner.getKey(), inner.getValue(), listed));
    }

    private static boolean says(String name, String value, int listed) {
        if (MORE.matcher(name).matches()) {
            return !value.isEmpty() && !value.equalsIgnoreCase("false") && !value.equals("0");
        }
        long number = value.matches("\\d{1,18}") ? Long.parseLong(value) : 0;
        return (TOTAL.matcher(name).matches() && number > listed)
                || (PAGES.matcher(name).matches() && number > 1);
    }

    private static String plain(String name) {
        return NOT_A_LETTER.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
