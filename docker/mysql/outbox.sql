-- Needs MySQL 8.0.16 or later, with binlog_format=ROW. topology-docs/pipeline.md explains each line.
-- The checks refuse, in the shop's own transaction, a row that would stop the connector for everybody.
CREATE TABLE outbox_events (
    id             CHAR(36)     NOT NULL DEFAULT (UUID()) PRIMARY KEY,
    aggregate_type VARCHAR(200) NOT NULL DEFAULT 'Order',
    aggregate_id   VARCHAR(512) NOT NULL,
    event_type     VARCHAR(200) NOT NULL,
    payload        JSON         NOT NULL,
    created_at     TIMESTAMP    NOT NULL DEFAULT CURRENT_TIMESTAMP,
    first_written_at TIMESTAMP  NULL, -- Only resend.sql sets it.
    INDEX outbox_events_created_at (created_at),
    CONSTRAINT aggregate_type_fits_a_topic_name
        CHECK (CHAR_LENGTH(aggregate_type) > 0 AND NOT REGEXP_LIKE(aggregate_type, '[^A-Za-z0-9._-]', 'c')),
    CONSTRAINT payload_fits_a_kafka_record CHECK (LENGTH(CAST(payload AS CHAR)) <= 1000000)
);

-- It cannot log in until it is given a password and unlocked.
CREATE USER debezium ACCOUNT LOCK;
GRANT SELECT ON outbox_events TO debezium;
GRANT LOCK TABLES ON * TO debezium;
GRANT RELOAD, SHOW DATABASES, REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO debezium;
