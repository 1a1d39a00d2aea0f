package dev.payonce.format;

import dev.payonce.payment.ReplyRequest;
import java.util.Map;
import java.util.TreeMap;

/** A request for a reply, inside an envelope or a payment. */
final class ReplyRequestFormat {
    private ReplyRequestFormat() {}

    static Writer write(Writer out, ReplyRequest request) {
        out.text(request.id()).choice(request.kind()).text(request.channel());
        out.number(request.echo().size());
        new TreeMap<>(request.echo()).forEach((name, value) -> out.text(name).text(value));
        return out;
    }

    static ReplyRequest read(Reader in) {
        return new ReplyRequest(in.text(), in.choice(ReplyRequest.Kind.values()), in.text(), echo(in));
    }

    private static Map<String, String> echo(Reader in) {
        Map<String, String> echo = new TreeMap<>();
        for (int left = in.count(); left > 0; left--) {
            echo.put(in.text(), in.text());
        }
        return echo;
    }
}
