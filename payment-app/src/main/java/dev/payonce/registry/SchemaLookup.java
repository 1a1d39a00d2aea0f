package dev.payonce.registry;

import org.apache.avro.Schema;

/** What is known about a schema id. */
public sealed interface SchemaLookup {
    record Found(Schema schema) implements SchemaLookup {}

    /** A JSON Schema. What it describes is plain JSON, which is read without it. */
    record Json() implements SchemaLookup {}

    /** The registry answered, and has no schema that we can read by. {@code why} is a sentence with the cure. */
    record Denied(String why) implements SchemaLookup {}

    /** The registry has not answered yet, and is being asked. */
    record Pending() implements SchemaLookup {}
}
