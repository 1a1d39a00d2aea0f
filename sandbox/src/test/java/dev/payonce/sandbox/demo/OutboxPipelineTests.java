package dev.payonce.sandbox.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.payonce.promises.Sent;
import dev.payonce.sandbox.database.Engine;
import dev.payonce.sandbox.shop.Shop;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for the shipped DDL and connector of either database. */
abstract class OutboxPipelineTests extends OutboxRig {

    OutboxPipelineTests(Engine engine, String resendEverything) {
        super(engine, resendEverything);
    }

    @Test
    void aRolledBackTransactionChargesNothing() {
        Sent.Created rolledBack = order();
        sandbox.sql.execute("BEGIN");
        insert(rolledBack, "DEFAULT");
        sandbox.sql.execute("ROLLBACK");

        awaitCharged(write(order()));
        assertThat(charged()).doesNotContain(rolledBack.orderId());
    }

    @Test
    void aRowDeletedInTheTransactionThatWroteItIsCharged() {
        Sent.Created order = order();
        int deleted = sandbox.sql.transaction(() -> {
            write(order);
            return sandbox.sql.execute("DELETE FROM outbox_events WHERE id = ?", order.eventId());
        });

        assertThat(deleted).isOne();
        awaitCharged(order);
    }

    @Test
    void aRowWithNoAggregateTypeAndNoIdGivenIsCharged() {
        Sent.Created order = order();
        sandbox.sql.execute(
                "INSERT INTO outbox_events (aggregate_id, event_type, payload) VALUES (?, 'OrderCreated', ?)",
                order.orderId(),
                "{\"total\": 500}");
        String id = sandbox.sql
                .query("SELECT id FROM outbox_events WHERE aggregate_id = ?", row -> row.getString(1), order.orderId())
                .get(0);
        committed.add(new Sent.Created(id, order.orderId(), 500, Shop.CURRENCY));

        awaitCharged(order);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'order'", "'ORDERS'"})
    void anotherSpellingOfOrderIsCharged(String aggregateType) {
        Sent.Created order = order();
        insert(order, aggregateType);
        committed.add(order);

        awaitCharged(order);
    }

    @ParameterizedTest
    @ValueSource(strings = {"NULL", "''", "'Order '", "'Đơn'"})
    void anAggregateTypeThatWouldStopTheConnectorIsRefused(String aggregateType) {
        assertThatThrownBy(() -> insert(order(), aggregateType)).hasMessageContaining("aggregate_type");
    }

    @Test
    void aPayloadThatWouldStopTheConnectorIsRefusedButTheLargestAllowedIsCharged() {
        Sent.Created largest = order();
        String payload = "{\"note\": \"%s\", \"order_id\": \"" + largest.orderId() + "\", \"total\": 500}";
        String note = "x".repeat(1_000_000 - payload.formatted("").length());

        assertThatThrownBy(() -> insert(largest, "DEFAULT", payload.formatted(note + "x")))
                .hasMessageContaining("payload_fits_a_kafka_record");
        insert(largest, "DEFAULT", payload.formatted(note));
        committed.add(largest);
        awaitCharged(largest);
    }

    @Test
    void aKilledConnectorMissesNothing() {
        for (int i = 0; i < 50; i++) {
            write(order());
        }
        sandbox.connect.process().kill();
        Sent.Created whileDown = write(order());
        awaitHealth("no answer");
        sandbox.connect.restart();

        awaitCharged(whileDown);
    }

    @Test
    void resendingFillsAGapButChargesNoRowTwiceAndNoneFromBeforeTheTakeOver() {
        awaitCharged(write(order()));
        Sent.Created missed = order();
        Sent.Created old = order();
        writeUnseen(missed, "CURRENT_TIMESTAMP");
        writeUnseen(old, "'2020-01-01'");
        committed.add(missed);

        resend();

        awaitCharged(missed);
        awaitSetAside(old);
    }

    @Test
    void aStoppedConnectorShowsButLeavesTheServiceHealthy() {
        awaitGauge("task_state{connector=\"payonce-outbox\",state=\"running\",task=\"0\"} 1.0");
        sandbox.connect.api().stop(CONNECTOR);
        try {
            awaitHealth("connector payonce-outbox is stopped");
            awaitGauge("connector_state{connector=\"payonce-outbox\",state=\"stopped\"} 1.0");
            write(order());
        } finally {
            sandbox.connect.api().resume(CONNECTOR);
        }
    }
}
