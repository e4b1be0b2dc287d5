-- Proposal Chess between people.
CREATE TABLE match_tables (
  id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  created timestamptz NOT NULL DEFAULT clock_timestamp(),
  owner   text NOT NULL,
  state   bytea NOT NULL  -- A Table message.
);

-- A seat's token is named TABLE/SEAT.
ALTER TABLE tokens DROP CONSTRAINT tokens_role_check,
  ADD CHECK (role IN ('worker', 'user', 'admin', 'seat'));
