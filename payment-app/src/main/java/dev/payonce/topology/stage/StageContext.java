package dev.payonce.topology.stage;

import dev.payonce.deadletters.DeadLetterBuilder;
import dev.payonce.saga.OutcomeEncoder;
import java.time.InstantSource;
import java.util.function.Supplier;

/** What every stage needs. {@code pacing} gives that of the thread that asks. */
public record StageContext(
        InstantSource clock,
        Supplier<Pacing> pacing,
        Meters meters,
        OutcomeEncoder outcomes,
        DeadLetterBuilder deadLetters,
        InternalRecords internalRecords) {}
