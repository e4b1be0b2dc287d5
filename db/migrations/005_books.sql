CREATE TABLE books (
  id            integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name          text NOT NULL UNIQUE,
  rule_set      text NOT NULL,
  fen           text NOT NULL,
  positions     integer NOT NULL DEFAULT 0,
  -- The sources, which nodes name by their place from 0.
  engines       text[] NOT NULL DEFAULT '{}',
  budgets       bigint[] NOT NULL DEFAULT '{}',
  nodes         bigint NOT NULL DEFAULT 0,  -- The last run's budget.
  run_id        bigint NOT NULL DEFAULT 0,  -- The last run.
  -- The aim that the costs are for, but for those of the nodes below stale_below. Unset is -1.
  width         integer NOT NULL DEFAULT 0,
  repertoire    smallint NOT NULL DEFAULT -1,
  fresh_source  smallint NOT NULL DEFAULT -1,
  stale_below   integer NOT NULL DEFAULT 0
) WITH (fillfactor = 50);

-- See engine/book/node.h. A row has all that its value depends on, so a change is backed up by
-- reading parents alone.
CREATE TABLE book_nodes (
  key            bigint NOT NULL,
  book_id        integer NOT NULL,
  id             integer NOT NULL,
  score          smallint NOT NULL,
  outside_score  smallint,
  outside_source smallint NOT NULL,
  actor          smallint NOT NULL,
  starts_turn    boolean NOT NULL,
  cyclic         boolean NOT NULL,
  fen            text NOT NULL,
  outside_line   text NOT NULL,
  steps          text NOT NULL,       -- Of the edges, with spaces between.
  edges          integer[] NOT NULL,  -- For each: child, mirrored, score, cost and positions.
  parents        integer[] NOT NULL,
  games          integer[] NOT NULL,  -- Empty; or source, distinct, and a count for 0 to 10 points.
  PRIMARY KEY (book_id, id),
  UNIQUE (key, book_id)
) WITH (fillfactor = 80);

-- The tasks of the rounds that are out.
CREATE TABLE book_tasks (
  book_id integer NOT NULL,
  round   bigint NOT NULL,
  place   integer NOT NULL,
  kind    smallint NOT NULL,
  node    integer NOT NULL,
  adds    bigint NOT NULL,
  step    text NOT NULL,
  PRIMARY KEY (book_id, round, place)
);

-- What players play from. A file never changes, so a game can name it in its key.
CREATE TABLE book_files (
  hash     text PRIMARY KEY,  -- SHA-256 of the contents.
  contents bytea NOT NULL
);

-- A score beyond 30000 is a certain win, as in tabiya.steps.
CREATE VIEW tabiya.book_positions AS
SELECT b.name AS book, n.id AS position, b.rule_set, n.fen, n.score, n.outside_score,
       nullif(n.outside_line, '') AS outside_line, b.engines[n.outside_source + 1] AS engine,
       b.budgets[n.outside_source + 1] AS nodes, coalesce(g.games, 0) AS games, g.white_score
FROM books b
JOIN book_nodes n ON n.book_id = b.id
CROSS JOIN LATERAL (
  SELECT sum(count) AS games,
         sum(count * (place - 1))::double precision / (10 * sum(count)) AS white_score
  FROM unnest(n.games[3:13]) WITH ORDINALITY AS t (count, place)) g;

CREATE VIEW tabiya.book_steps AS
SELECT b.name AS book, n.id AS position, t.step, n.edges[5 * t.place - 4] AS child,
       n.edges[5 * t.place - 3] = 1 AS mirrored, n.edges[5 * t.place - 2] AS score,
       n.edges[5 * t.place] AS positions
FROM books b
JOIN book_nodes n ON n.book_id = b.id
CROSS JOIN LATERAL unnest(string_to_array(n.steps, ' ')) WITH ORDINALITY AS t (step, place);
