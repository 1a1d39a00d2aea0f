-- Needs PostgreSQL 14 or later, with wal_level=logical. topology-docs/pipeline.md explains each line.
-- The checks refuse, in the shop's own transaction, a row that would stop the connector for everybody.
CREATE TABLE outbox_events (
    id             uuid         PRIMARY KEY DEFAULT gen_random_uuid(),
    aggregate_type varchar(200) NOT NULL DEFAULT 'Order',
    aggregate_id   varchar(512) NOT NULL,
    event_type     varchar(200) NOT NULL,
    payload        jsonb        NOT NULL,
    created_at     timestamptz  NOT NULL DEFAULT now(),
    first_written_at timestamptz, -- Only resend.sql sets it.
    CONSTRAINT aggregate_type_fits_a_topic_name CHECK (aggregate_type ~ '^[A-Za-z0-9._-]+$'),
    CONSTRAINT payload_fits_a_kafka_record CHECK (octet_length(payload::text) <= 1000000)
);

CREATE INDEX outbox_events_created_at ON outbox_events (created_at);

-- Inserts only: clean-up never reaches Kafka, and the table's REPLICA IDENTITY does not matter.
CREATE PUBLICATION payonce_outbox FOR TABLE outbox_events WITH (publish = 'insert');

-- It cannot log in until it is given a password.
CREATE ROLE debezium WITH LOGIN REPLICATION;
GRANT SELECT ON outbox_events TO debezium;
