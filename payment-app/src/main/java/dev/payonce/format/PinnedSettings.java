package dev.payonce.format;

/** The record of the identity topic: the settings that an application can never change. */
public record PinnedSettings(String namespace, int partitions) {
    private static final int VERSION = 1;

    public byte[] toBytes() {
        return new Writer(VERSION).text(namespace).number(partitions).toBytes();
    }

    public static PinnedSettings read(byte[] bytes) {
        Reader in = new Reader(bytes, "identity", VERSION);
        return new PinnedSettings(in.text(), in.count());
    }
}
