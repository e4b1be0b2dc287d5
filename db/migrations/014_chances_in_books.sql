-- White's and Black's chances to win, in thousandths, if an outside engine gave its own.
ALTER TABLE book_nodes ADD COLUMN outside_chances smallint[] NOT NULL DEFAULT '{}';
