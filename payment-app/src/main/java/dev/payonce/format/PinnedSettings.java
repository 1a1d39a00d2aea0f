package dev.payonce.format;

/** The first record of the identity topic: the settings that an application can never change. */
public record PinnedSettings(String namespace, int partitions) {
    private static final int VERSION = 1;

    public byte[] toBytes() {
        return new Writer(VERSION).text(namespace).number(partitions).toBytes();
    }

    /** Whether a record of the identity topic is one of these, and not a {@link Binding}. */
    public static boolean isIn(byte[] bytes) {
        return bytes.length > 0 && bytes[0] == new Writer(VERSION).toBytes()[0];
    }

    public static PinnedSettings read(byte[] bytes) {
        Reader in = new Reader(bytes, "identity", VERSION);
        return new PinnedSettings(in.text(), in.count());
    }
}
