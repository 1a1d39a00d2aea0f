package dev.payonce.cli.init;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The file that {@code init} writes, for a POSIX shell to source. */
public final class VariablesFile {
    private VariablesFile() {}

    public static void write(Path file, Map<String, String> variables, boolean replace) throws IOException {
        List<String> lines = new ArrayList<>(List.of("# PayOnce's input settings, as init found them."));
        variables.forEach((name, value) -> lines.add("export " + name + "=" + quoted(value)));
        Stream.of(Variable.values())
                .filter(variable -> variable.mayStayOpen() && !variables.containsKey(variable.name()))
                .forEach(unset ->
                        lines.add("# " + unset + " is not set here, and the service does not start without it."));
        Files.write(
                file,
                lines,
                replace ? StandardOpenOption.CREATE : StandardOpenOption.CREATE_NEW,
                StandardOpenOption.TRUNCATE_EXISTING);
    }

    /** Between single quotes a shell takes every character as it is, except the quote itself. */
    public static String quoted(String value) {
        return "'" + value.replace("'", "'\\''") + "'";
    }
}
