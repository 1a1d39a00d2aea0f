-- Has Debezium carry recent rows again, under their own ids: see "Filling a gap" in topology-docs/pipeline.md.
-- First say from when, as in `SET payonce.since = '2027-01-31 09:00+00';`
-- By first_written_at, PayOnce knows a row from before it took over, and does not charge it.
BEGIN;
CREATE TEMPORARY TABLE recent ON COMMIT DROP AS
    SELECT * FROM outbox_events WHERE created_at >= current_setting('payonce.since')::timestamptz;
UPDATE recent SET first_written_at = created_at;
DELETE FROM outbox_events USING recent WHERE outbox_events.id = recent.id;
INSERT INTO outbox_events SELECT * FROM recent ORDER BY created_at;
COMMIT;
