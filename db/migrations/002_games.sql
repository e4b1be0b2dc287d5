-- A two-byte code for each common step. The list is fixed: codes are positions in it.
CREATE TABLE step_names (
  code smallint PRIMARY KEY,
  name text NOT NULL
);
INSERT INTO step_names
WITH square AS (
  SELECT f, r, chr(97 + f) || (r + 1) AS name FROM generate_series(0, 7) f, generate_series(0, 7) r
), pair AS (
  SELECT a.name || b.name AS name, a.r AS from_rank, b.r AS to_rank,
         abs(a.f - b.f) AS files, a.f
  FROM square a, square b WHERE a.name <> b.name
), move AS (
  SELECT name FROM pair
  UNION ALL
  SELECT name || piece FROM pair, unnest('{q,r,b,n}'::text[]) piece
  WHERE files <= 1 AND (from_rank, to_rank) IN ((6, 7), (1, 0))
), step AS (
  SELECT name || mark AS name FROM move, unnest('{"",!}'::text[]) mark
  UNION ALL
  SELECT prefix || name FROM square, unnest('{K@,Q@,R@,B@,N@,P@,:}'::text[]) prefix
  UNION ALL
  SELECT piece || chr(97 + f) || CASE from_rank WHEN 1 THEN '1,' ELSE '8,' END || name
  FROM pair, unnest('{K@,Q@,R@,B@,N@}'::text[]) piece
  WHERE files <= 1 AND (from_rank, to_rank) IN ((1, 2), (1, 3), (6, 5), (6, 4))
  UNION ALL
  SELECT unnest('{demand,pass,+0,+1,+2,+3}'::text[])
)
SELECT row_number() OVER (ORDER BY name COLLATE "C"), name FROM step;

-- Four bytes a step. The rule set, the budgets and the usual start are in the setup.
CREATE TABLE games (
  job_key      uuid PRIMARY KEY,
  stored       timestamptz NOT NULL DEFAULT clock_timestamp(),
  seed         bigint NOT NULL,
  digest       bigint NOT NULL,  -- Of the start and the steps, to count distinct games.
  setup_id     integer NOT NULL,
  worker_id    integer NOT NULL,
  turns        smallint NOT NULL,
  white_points smallint NOT NULL,    -- Out of ten.
  reason       text NOT NULL,
  fen          text NOT NULL,        -- Empty if it is the setup's.
  rare_steps   text NOT NULL,        -- Steps that have no code, with spaces between.
  steps        smallint[] NOT NULL,  -- Codes; -N is the Nth of rare_steps.
  scores       smallint[] NOT NULL
);

CREATE OR REPLACE VIEW stored_jobs AS
SELECT job_key FROM evaluations UNION ALL SELECT job_key FROM games;

CREATE FUNCTION step_text(code smallint, rare_steps text) RETURNS text
LANGUAGE sql STABLE AS $$
  SELECT CASE WHEN $1 < 0 THEN split_part($2, ' ', -$1)
              ELSE (SELECT name FROM tabiya_store.step_names WHERE step_names.code = $1) END
$$;

CREATE VIEW tabiya.games AS
SELECT j.run_id AS run, j.ordinal + 1 AS game, s.settings #>> '{game,rule_set}' AS rule_set,
       coalesce(nullif(g.fen, ''), s.settings #>> '{game,fen}') AS fen, g.seed,
       g.white_points / 10::double precision AS white_score, g.reason, g.turns,
       cardinality(g.steps) AS step_count,
       array_to_string(ARRAY(SELECT step_text(code, g.rare_steps)
                             FROM unnest(g.steps) WITH ORDINALITY AS t (code, number)
                             ORDER BY number), ' ') AS steps,
       g.digest, s.engine,
       (s.settings #>> '{game,settings,white,nodes}')::bigint AS white_nodes,
       (s.settings #>> '{game,settings,black,nodes}')::bigint AS black_nodes, w.name AS worker
FROM run_jobs j
JOIN games g USING (job_key)
JOIN setups s ON s.id = g.setup_id
JOIN workers w ON w.id = g.worker_id;

-- A score beyond 30000 is a certain win, 32000 less the turns of both sides until then.
CREATE VIEW tabiya.steps AS
SELECT j.run_id AS run, j.ordinal + 1 AS game, t.number, step_text(t.code, g.rare_steps) AS step,
       CASE WHEN abs(t.score) <= 30000 THEN t.score END AS cp,
       CASE WHEN abs(t.score) > 30000
            THEN sign(t.score)::integer * ((32001 - abs(t.score)) / 2) END AS mate
FROM run_jobs j
JOIN games g USING (job_key)
CROSS JOIN LATERAL unnest(g.steps, g.scores) WITH ORDINALITY AS t (code, score, number);
