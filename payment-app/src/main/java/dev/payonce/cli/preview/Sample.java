package dev.payonce.cli.preview;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** A record to inspect, and where it is from. */
@SuppressWarnings("ArrayRecordComponent")
public record Sample(String place, long timestamp, byte @Nullable [] key, byte @Nullable [] value, Headers headers) {
    /** One value a line and one indented over many lines both begin so. */
    private static final Pattern START_OF_VALUE = Pattern.compile("(?<=[\r\n])(?=\"?\\{)");

    /** The newest records over all partitions of these topics, oldest first. */
    public static List<Sample> lastOf(KafkaSettings kafka, List<String> topics, int count) {
        List<Sample> samples = new ArrayList<>();
        try (TopicReader reader = new TopicReader(kafka)) {
            for (String topic : topics) {
                for (TopicPartition partition : reader.partitions(topic)) {
                    String place = (topics.size() > 1 ? topic + ":" : "") + partition.partition() + ":";
                    long end = reader.end(partition);
                    // Each record may be followed by the marker of its transaction.
                    reader.scan(
                            partition,
                            Math.max(0, end - 2L * count),
                            end,
                            record -> samples.add(new Sample(
                                    place + record.offset(),
                                    Math.max(record.timestamp(), 0),
                                    record.key(),
                                    record.value(),
                                    record.headers())));
                    samples.sort(Comparator.comparingLong(Sample::timestamp));
                    samples.subList(0, Math.max(0, samples.size() - count)).clear();
                }
            }
        }
        return samples;
    }

    /** The values in a file, as if they were sent now with this key and these headers. In those, {n} counts the values. */
    public static List<Sample> allOf(Path file, @Nullable String key, Map<String, String> headers) throws IOException {
        long now = Instant.now().toEpochMilli();
        List<Sample> samples = new ArrayList<>();
        // Latin-1 maps each byte to itself, so the decoder gets the file's own bytes.
        for (String value : Splitter.on(START_OF_VALUE).split(Files.readString(file, ISO_8859_1))) {
            if (!value.isBlank()) {
                int number = samples.size() + 1;
                Headers numbered = new RecordHeaders();
                headers.forEach((name, text) -> numbered.add(name, numbered(text, number)));
                samples.add(new Sample(
                        "#" + number,
                        now,
                        key == null ? null : numbered(key, number),
                        value.getBytes(ISO_8859_1),
                        numbered));
            }
        }
        return samples;
    }

    private static byte[] numbered(String text, int number) {
        return text.replace("{n}", Integer.toString(number)).getBytes(UTF_8);
    }
}
