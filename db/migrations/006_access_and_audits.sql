-- One row. Its id keeps the spooled results of different databases apart.
CREATE TABLE cluster (id uuid NOT NULL);
INSERT INTO cluster VALUES (gen_random_uuid());

CREATE TABLE tokens (
  id      integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  created timestamptz NOT NULL DEFAULT clock_timestamp(),
  revoked timestamptz,
  role    text NOT NULL CHECK (role IN ('worker', 'user', 'admin')),
  name    text NOT NULL,        -- Tokens of one name stand for one party.
  hash    text NOT NULL UNIQUE  -- SHA-256. A token is 256 random bits, so it needs no salt.
);

-- What a coordinator of each engine counted in a short bench.
CREATE TABLE signatures (
  engine    text PRIMARY KEY,
  signature bigint NOT NULL
);

ALTER TABLE workers
  ADD COLUMN party    text NOT NULL DEFAULT 'local',  -- Whose token it joined with.
  ADD COLUMN only_run bigint NOT NULL DEFAULT 0,
  ADD COLUMN reported bigint NOT NULL DEFAULT 0,
  -- A convicted worker's results are still to be withdrawn.
  ADD COLUMN standing text NOT NULL DEFAULT 'good'
             CHECK (standing IN ('good', 'convicted', 'quarantined')),
  ADD COLUMN reason   text NOT NULL DEFAULT '';
CREATE INDEX workers_barred ON workers (standing) WHERE standing <> 'good';
CREATE INDEX workers_seen ON workers (seen) WHERE seen IS NOT NULL;

CREATE OR REPLACE VIEW live_workers AS
SELECT id, engines, party, only_run FROM workers
WHERE seen > now() - interval '30 seconds' AND standing = 'good';

ALTER TABLE runs
  ADD COLUMN priority      integer NOT NULL DEFAULT 0,
  ADD COLUMN published     boolean NOT NULL DEFAULT false,
  ADD COLUMN book_id       integer,
  ADD COLUMN progressed    timestamptz NOT NULL DEFAULT clock_timestamp(),
  -- The sizes as submitted. A run may be cut short, and then replayed.
  ADD COLUMN full_ordinals bigint,
  ADD COLUMN full_total    bigint;
UPDATE runs SET full_ordinals = ordinals, full_total = total;
ALTER TABLE runs ALTER full_ordinals SET NOT NULL, ALTER full_total SET NOT NULL;
CREATE INDEX ON runs (book_id, id) WHERE book_id IS NOT NULL;
CREATE INDEX ON runs (owner, id);

-- A lease of run 0 is of audits.
ALTER TABLE leases ADD COLUMN progress bigint NOT NULL DEFAULT 0;
CREATE INDEX leases_by_run ON leases (run_id) WHERE NOT expired;

-- The workers that reported a failure, and how many leases ran out with the job in them.
ALTER TABLE queue
  DROP COLUMN failures,
  ADD COLUMN failed_by integer[] NOT NULL DEFAULT '{}',
  ADD COLUMN losses    smallint NOT NULL DEFAULT 0;

CREATE INDEX queue_given_up ON queue (run_id) WHERE error IS NOT NULL;

-- The jobs that inquiries and books have asked for or read. No record below `ordinal` rests on
-- them, unless another row says so.
CREATE TABLE run_uses (
  run_id   bigint NOT NULL,
  ordinal  bigint NOT NULL,
  job_keys uuid[] NOT NULL
);
CREATE INDEX ON run_uses (run_id, ordinal);

CREATE VIEW used_jobs AS
SELECT run_id, ordinal, job_key FROM run_jobs
UNION ALL SELECT run_id, ordinal, unnest(job_keys) FROM run_uses;

ALTER TABLE inquiries
  ADD COLUMN counts   bigint NOT NULL DEFAULT 0,  -- Towards the run's total, once it is closed.
  ADD COLUMN failed   boolean NOT NULL DEFAULT false,
  ADD COLUMN twin_fen text;                       -- If it is a judgement that is to be listed.
UPDATE inquiries i SET twin_fen = p.twin_fen FROM proposals p
WHERE (p.run_id, p.ordinal) = (i.run_id, i.ordinal);
CREATE INDEX ON inquiries (twin_fen) WHERE twin_fen IS NOT NULL;

-- Jobs that are to be computed again. The first vote is the stored result's.
CREATE TABLE audits (
  job_key  uuid PRIMARY KEY,
  created  timestamptz NOT NULL DEFAULT clock_timestamp(),
  run_id   bigint NOT NULL,
  setup_id integer NOT NULL,
  misses   smallint NOT NULL DEFAULT 0,  -- Tries that gave no result.
  lease    uuid,
  voters   integer[] NOT NULL,
  votes    uuid[] NOT NULL,              -- Digests of their results.
  input    bytea NOT NULL
);
CREATE INDEX audits_waiting ON audits (cardinality(votes) DESC, created) WHERE lease IS NULL;

-- How often a worker's result was confirmed by another's, and how often it was outvoted.
CREATE TABLE audit_counts (
  worker_id integer PRIMARY KEY,
  passed    bigint NOT NULL,
  failed    bigint NOT NULL
);

-- Each owner has a list of proposals. Those of published runs are also in the list of nobody, ''.
ALTER TABLE proposals ADD COLUMN owner text NOT NULL DEFAULT 'local',
  DROP CONSTRAINT proposals_twin_fen_key, ADD UNIQUE (twin_fen, owner);
DROP INDEX proposals_verdict_phase_merit_id_life_preparation_idx,
  proposals_verdict_phase_fairness_id_life_preparation_idx,
  proposals_verdict_phase_life_id_preparation_idx,
  proposals_verdict_phase_sharpness_id_life_preparation_idx,
  proposals_verdict_phase_preparation_id_life_idx,
  proposals_verdict_phase_judged_id_life_preparation_idx;
CREATE INDEX ON proposals (owner, verdict, phase, merit, id, life, preparation);
CREATE INDEX ON proposals (owner, verdict, phase, fairness, id, life, preparation);
CREATE INDEX ON proposals (owner, verdict, phase, life, id, preparation);
CREATE INDEX ON proposals (owner, verdict, phase, sharpness, id, life, preparation);
CREATE INDEX ON proposals (owner, verdict, phase, preparation, id, life);
CREATE INDEX ON proposals (owner, verdict, phase, judged, id, life, preparation);

-- A book is its imported file, if any, and then its runs in order.
ALTER TABLE books
  ADD COLUMN owner     text NOT NULL DEFAULT 'local',
  ADD COLUMN published boolean NOT NULL DEFAULT false,
  ADD COLUMN imported  text NOT NULL DEFAULT '',  -- A hash in book_files.
  DROP CONSTRAINT books_name_key, ADD UNIQUE (name, owner);
CREATE UNIQUE INDEX ON books (name) WHERE published;
UPDATE runs r SET book_id = b.id FROM books b WHERE b.run_id = r.id;

-- It, or a net that it began from, was trained on games that have been withdrawn.
ALTER TABLE nets ADD COLUMN tainted boolean NOT NULL DEFAULT false;
ALTER TABLE promotions DROP CONSTRAINT promotions_run_id_fkey;

CREATE OR REPLACE VIEW tabiya.runs AS
SELECT r.id AS run, r.kind, r.owner, r.created, r.state, r.total, r.done, r.failed, r.refused,
       s.engine, s.settings, r.priority, r.published
FROM runs r JOIN setups s ON s.id = r.setup_id;

CREATE OR REPLACE VIEW tabiya.nets AS
SELECT hash, created, ARRAY(SELECT name FROM net_names m WHERE m.hash = n.hash ORDER BY 1) AS names,
       nullif(parent, '') AS parent, run_ids AS runs, note, length(contents) AS bytes, tainted
FROM nets n;

CREATE OR REPLACE VIEW tabiya.proposals AS
SELECT p.id AS proposal, label AS id, fen, twin_fen,
       (ARRAY['balanced', 'favours_white', 'favours_black', 'undecided'])[verdict] AS verdict,
       white_score, low AS interval_low, high AS interval_high, games,
       round(1 - life::numeric, 4)::double precision AS draw_rate, sharpness,
       preparation AS preparation_value, merit, material[1] AS material,
       (ARRAY['opening', 'middlegame', 'endgame'])[phase] AS phase, tags, run_id AS run, s.engine,
       (s.settings #>> '{game,settings,white,nodes}')::bigint AS nodes,
       to_timestamp(judged) AS judged, p.owner
FROM proposals p JOIN runs r ON r.id = p.run_id JOIN setups s ON s.id = r.setup_id
WHERE p.owner <> '';

CREATE OR REPLACE VIEW tabiya.book_positions AS
SELECT b.name AS book, n.id AS position, b.rule_set, n.fen, n.score, n.outside_score,
       nullif(n.outside_line, '') AS outside_line, b.engines[n.outside_source + 1] AS engine,
       b.budgets[n.outside_source + 1] AS nodes, coalesce(g.games, 0) AS games, g.white_score,
       b.owner
FROM books b
JOIN book_nodes n ON n.book_id = b.id
CROSS JOIN LATERAL (
  SELECT sum(count) AS games,
         sum(count * (place - 1))::double precision / (10 * sum(count)) AS white_score
  FROM unnest(n.games[3:13]) WITH ORDINALITY AS t (count, place)) g;

CREATE OR REPLACE VIEW tabiya.book_steps AS
SELECT b.name AS book, n.id AS position, t.step, n.edges[5 * t.place - 4] AS child,
       n.edges[5 * t.place - 3] = 1 AS mirrored, n.edges[5 * t.place - 2] AS score,
       n.edges[5 * t.place] AS positions, b.owner
FROM books b
JOIN book_nodes n ON n.book_id = b.id
CROSS JOIN LATERAL unnest(string_to_array(n.steps, ' ')) WITH ORDINALITY AS t (step, place);
