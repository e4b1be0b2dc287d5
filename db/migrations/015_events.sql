-- An arbiter's event, and the tables that belong to it. Its spectators' token is named event/ID, and
-- those of a table's TABLE/watch.
CREATE TABLE events (
  id    bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  owner text NOT NULL,
  state bytea NOT NULL  -- An Event message.
);
CREATE INDEX ON events (owner);

-- `served` is when a coordinator last said that the players could reach the table.
ALTER TABLE match_tables ADD COLUMN event_id bigint NOT NULL DEFAULT 0,
                         ADD COLUMN served timestamptz NOT NULL DEFAULT clock_timestamp();
UPDATE match_tables SET served = created;
CREATE INDEX ON match_tables (event_id, id);
CREATE INDEX ON tokens (name) WHERE role = 'seat';

CREATE OR REPLACE VIEW stored_bytes AS
SELECT owner, bytes + 100 * planned AS bytes FROM runs
UNION ALL SELECT owner, 500::bigint * positions FROM books
UNION ALL SELECT owner, length(state) FROM match_tables
UNION ALL SELECT owner, length(state) FROM events
UNION ALL SELECT owner, length(contents) FROM book_file_holders JOIN book_files USING (hash)
UNION ALL SELECT owner, length(contents) FROM net_holders JOIN nets USING (hash);
