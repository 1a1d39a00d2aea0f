-- Has Debezium carry recent rows again, under their own ids: see "Filling a gap" in topology-docs/pipeline.md.
-- First say from when, as in `SET @since = '2027-01-31 09:00';`
-- By first_written_at, PayOnce knows a row from before it took over, and does not charge it.
CREATE TEMPORARY TABLE recent AS SELECT * FROM outbox_events WHERE created_at >= @since;
UPDATE recent SET first_written_at = created_at;
BEGIN;
DELETE outbox_events FROM outbox_events JOIN recent USING (id) WHERE recent.first_written_at IS NOT NULL;
INSERT INTO outbox_events SELECT * FROM recent ORDER BY created_at;
COMMIT;
DROP TEMPORARY TABLE recent;
