package dev.payonce.format;

/** A value of the {@code processed-events} store, whose key is the event id as UTF-8. */
public record ProcessedEvent(long fingerprint, long at) {
    private static final int VERSION = 1;

    public byte[] toBytes() {
        return new Writer(VERSION).number(fingerprint).number(at).toBytes();
    }

    public static ProcessedEvent read(byte[] bytes) {
        Reader in = new Reader(bytes, "processed event", VERSION);
        return new ProcessedEvent(in.number(), in.number());
    }
}
