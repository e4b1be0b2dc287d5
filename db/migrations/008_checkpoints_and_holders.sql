-- The states from which inquiries go on, so that a round reads only its own results. Each follows
-- from stored results, and an inquiry that has none starts again.
CREATE TABLE checkpoints (
  run_id  bigint NOT NULL,
  ordinal bigint NOT NULL,  -- The first record that rests on it.
  name    text NOT NULL,    -- Empty if it is that record's own.
  state   bytea NOT NULL,   -- A message that the kind of run chooses.
  PRIMARY KEY (run_id, ordinal, name)
);

-- Rises in the order in which results were read. It is null for jobs that were only asked for, and
-- in the rows of schema 7, where a record's longest row has all of its jobs in order.
CREATE SEQUENCE reading_order;
ALTER TABLE run_uses ADD COLUMN reading bigint;
ALTER TABLE run_uses ALTER reading SET DEFAULT nextval('reading_order');

-- Who has handed in a book file's bytes, and so may read it. Its hash alone proves nothing.
CREATE TABLE book_file_holders (
  hash  text NOT NULL,
  owner text NOT NULL,
  PRIMARY KEY (hash, owner)
);
