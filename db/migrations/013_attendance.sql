-- A coordinator that has workers on its streams vouches for them all with one row.
CREATE TABLE coordinators (id bigint PRIMARY KEY, seen timestamptz NOT NULL);
CREATE INDEX ON coordinators (seen);
ALTER TABLE workers ADD COLUMN coordinator bigint;  -- Null if it has no stream.
CREATE INDEX ON workers (coordinator) WHERE coordinator IS NOT NULL;

CREATE OR REPLACE VIEW live_workers AS
SELECT id, engines, party, only_run FROM workers
WHERE seen > now() - interval '30 seconds' AND coordinator IS NULL AND standing = 'good'
UNION ALL
SELECT w.id, engines, party, only_run FROM coordinators c JOIN workers w ON w.coordinator = c.id
WHERE c.seen > now() - interval '30 seconds' AND w.seen IS NOT NULL AND standing = 'good';

CREATE INDEX ON tokens (revoked) WHERE revoked IS NOT NULL;
