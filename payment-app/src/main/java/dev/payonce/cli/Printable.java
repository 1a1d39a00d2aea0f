package dev.payonce.cli;

import java.util.regex.Pattern;

/** Users' text for a terminal, where a control character could forge a line or move the cursor. */
final class Printable {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private Printable() {}

    static String of(String text) {
        return CONTROL.matcher(text)
                .replaceAll(control -> "<U+%04X>".formatted(control.group().codePointAt(0)));
    }
}
