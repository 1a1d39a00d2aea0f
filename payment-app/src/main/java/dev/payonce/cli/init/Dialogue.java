package dev.payonce.cli.init;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Optional;
import java.util.function.Consumer;

/** The person at the terminal. Once the input has ended, nobody is there, and no question gets an answer. */
public final class Dialogue {
    private final BufferedReader in;
    private final Consumer<String> out;
    private boolean ended;

    public Dialogue(Reader in, Consumer<String> out) {
        this.in = new BufferedReader(in);
        this.out = out;
    }

    public static Dialogue withNobody(Consumer<String> out) {
        Dialogue dialogue = new Dialogue(Reader.nullReader(), out);
        dialogue.ended = true;
        return dialogue;
    }

    public void say(String line) {
        out.accept(line);
    }

    public boolean agrees(String question) throws IOException {
        prompt(question + " Answer yes or no.");
        return answer().filter(answer -> answer.matches("(?i)y(es)?")).isPresent();
    }

    void prompt(String line) {
        if (!ended) {
            say(line);
        }
    }

    /** Empty if nobody is there. */
    Optional<String> answer() throws IOException {
        String line = ended ? null : in.readLine();
        ended = line == null;
        return Optional.ofNullable(line).map(String::strip);
    }
}
