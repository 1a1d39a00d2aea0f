package dev.payonce.sandbox.demo;

import dev.payonce.promises.Sent;
import dev.payonce.sandbox.connect.ConnectApi;
import dev.payonce.sandbox.database.Engine;
import org.junit.jupiter.api.Test;

class MySqlSystemIT extends OutboxPipelineTests {

    MySqlSystemIT() {
        super(Engine.MYSQL, "SET @since = '2000-01-01'");
    }

    @Test
    void afterLostOffsetsAKnownRowIsAQuietRepeatAndAMissedOneIsADeadLetter() {
        awaitCharged(write(order()));
        sandbox.connect.loseOffsets();
        Sent.Created whileDown = order();
        insert(whileDown, "DEFAULT");
        sandbox.connect.restart();

        awaitSetAside(whileDown);
    }

    /** Amazon's RDS and Aurora allow no global lock. Debezium has a switch that takes the same path. */
    @Test
    void theGrantsAllowASnapshotWithoutAGlobalLock() {
        awaitCharged(write(order()));
        ConnectApi connect = sandbox.connect.api();
        connect.reset(CONNECTOR);
        connect.change(CONNECTOR, "{\"test.disable.global.locking\": \"true\"}");
        connect.resume(CONNECTOR);
        connect.awaitStreaming(CONNECTOR);

        awaitCharged(write(order()));
    }
}
