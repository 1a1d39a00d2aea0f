package dev.payonce.sandbox.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.payonce.promises.Sent;
import dev.payonce.sandbox.database.Engine;
import org.junit.jupiter.api.Test;

class PostgresSystemIT extends OutboxPipelineTests {

    PostgresSystemIT() {
        super(Engine.POSTGRES, "SET payonce.since = '2000-01-01'");
    }

    @Test
    void lostOffsetsLeaveNoGap() {
        awaitCharged(write(order()));
        sandbox.connect.loseOffsets();
        Sent whileDown = write(order());
        sandbox.connect.restart();

        awaitCharged(whileDown);
    }

    @Test
    void theSlotIsOneThatStandbysCopy() {
        assertThat(one("SELECT failover FROM pg_replication_slots WHERE slot_name = 'payonce_outbox'"))
                .isEqualTo("t");
    }

    @Test
    void heartbeatsMoveTheSlotPastWalThatTheOutboxHadNoPartIn() {
        sandbox.sql.execute("CREATE TABLE noise AS SELECT generate_series(1, 10000)");
        String noise = one("SELECT pg_current_wal_lsn()");

        // The slot lets go of WAL only up to a checkpoint's record of the running transactions.
        patiently().untilAsserted(() -> {
            sandbox.sql.execute("CHECKPOINT");
            assertThat(one(
                            "SELECT restart_lsn > ? FROM pg_replication_slots WHERE slot_name = 'payonce_outbox'",
                            noise))
                    .isEqualTo("t");
        });
    }

    @Test
    void aSlotThatNobodyReadsShowsWithTheWalThatItRetains() {
        awaitGauge("slot_active{slot=\"payonce_outbox\"} 1.0");
        sandbox.sql.execute("SELECT pg_create_logical_replication_slot('forgotten', 'pgoutput')");
        sandbox.sql.execute("SELECT pg_logical_emit_message(true, 'noise', repeat('x', 2000000))");

        awaitGauge("slot_active{slot=\"forgotten\"} 0.0");
        awaitGauge("slot_lost{slot=\"forgotten\"} 0.0");
        awaitGauge("slot_retained_wal_bytes{slot=\"forgotten\"} 2");

        sandbox.sql.execute("SELECT pg_drop_replication_slot('forgotten')");
    }

    private String one(String query, Object... values) {
        return sandbox.sql.query(query, row -> row.getString(1), values).get(0);
    }
}
