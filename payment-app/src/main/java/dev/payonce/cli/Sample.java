package dev.payonce.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
import dev.payonce.outbox.Decoded;
import dev.payonce.outbox.OutboxDecoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** A record to inspect, and where it is from. */
@SuppressWarnings("ArrayRecordComponent")
record Sample(String place, long timestamp, byte @Nullable [] key, byte @Nullable [] value, Headers headers) {
    /** One value a line and one indented over many lines both begin so. */
    private static final Pattern START_OF_VALUE = Pattern.compile("(?<=[\r\n])(?=\"?\\{)");

    Decoded decode(OutboxDecoder decoder) {
        return decoder.decode(key, value, headers, false);
    }

    /** The newest records over all partitions, oldest first. */
    static List<Sample> lastOf(KafkaSettings kafka, String topic, int count) {
        List<Sample> samples = new ArrayList<>();
        try (TopicReader reader = new TopicReader(kafka)) {
            for (TopicPartition partition : reader.partitions(topic)) {
                long end = reader.end(partition);
                // Each record may be followed by the marker of its transaction.
                reader.scan(
                        partition,
                        Math.max(0, end - 2L * count),
                        end,
                        record -> samples.add(new Sample(
                                record.partition() + ":" + record.offset(),
                                Math.max(record.timestamp(), 0),
                                record.key(),
                                record.value(),
                                record.headers())));
                samples.sort(Comparator.comparingLong(Sample::timestamp));
                samples.subList(0, Math.max(0, samples.size() - count)).clear();
            }
        }
        return samples;
    }

    /** The values in a file, as if they were sent now with this key and these headers. */
    static List<Sample> allOf(Path file, byte @Nullable [] key, Headers headers) throws IOException {
        long now = Instant.now().toEpochMilli();
        List<Sample> samples = new ArrayList<>();
        // Latin-1 maps each byte to itself, so the decoder gets the file's own bytes.
        START_OF_VALUE
                .splitAsStream(Files.readString(file, ISO_8859_1))
                .filter(value -> !value.isBlank())
                .forEach(value -> samples.add(
                        new Sample("#" + (samples.size() + 1), now, key, value.getBytes(ISO_8859_1), headers)));
        return samples;
    }
}
