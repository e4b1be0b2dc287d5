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
  white_points smallint NOT NULL,  -- Out of ten.
  reason       text NOT NULL,
  fen          text NOT NULL,      -- Empty if it is the setup's.
  rare_steps   text NOT NULL,      -- Steps that have no code, with spaces between.
  -- For each step its code and its score, as signed 16-bit numbers with the high byte first.
  -- Code -N is the Nth of rare_steps.
  steps        bytea NOT NULL
);

CREATE OR REPLACE VIEW stored_jobs AS
SELECT job_key FROM evaluations UNION ALL SELECT job_key FROM games;

CREATE FUNCTION unpack_steps(packed bytea, rare_steps text)
RETURNS TABLE (number integer, step text, score integer) LANGUAGE sql STABLE AS $$
  SELECT t.at / 4 + 1,
         CASE WHEN w.code < 0 THEN split_part($2, ' ', -w.code)
              ELSE (SELECT n.name FROM tabiya_store.step_names n WHERE n.code = w.code) END,
         w.score
  FROM generate_series(0, length($1) - 4, 4) AS t (at),
  LATERAL (SELECT ((get_byte($1, t.at) # 128) - 128) * 256 + get_byte($1, t.at + 1) AS code,
                  ((get_byte($1, t.at + 2) # 128) - 128) * 256 + get_byte($1, t.at + 3) AS score) w
$$;

CREATE VIEW tabiya.games AS
SELECT j.run_id AS run, j.ordinal + 1 AS game, s.settings #>> '{game,rule_set}' AS rule_set,
       coalesce(nullif(g.fen, ''), s.settings #>> '{game,fen}') AS fen, g.seed,
       g.white_points / 10::double precision AS white_score, g.reason, g.turns,
       length(g.steps) / 4 AS step_count,
       (SELECT string_agg(step, ' ' ORDER BY number)
        FROM unpack_steps(g.steps, g.rare_steps)) AS steps,
       g.digest, s.engine,
       (s.settings #>> '{game,settings,white,nodes}')::bigint AS white_nodes,
       (s.settings #>> '{game,settings,black,nodes}')::bigint AS black_nodes, w.name AS worker
FROM run_jobs j
JOIN games g USING (job_key)
JOIN setups s ON s.id = g.setup_id
JOIN workers w ON w.id = g.worker_id;

-- A score beyond 30000 is a certain win, 32000 less the turns of both sides until then.
CREATE VIEW tabiya.steps AS
SELECT j.run_id AS run, j.ordinal + 1 AS game, t.number, t.step,
       CASE WHEN abs(t.score) <= 30000 THEN t.score END AS cp,
       CASE WHEN abs(t.score) > 30000
            THEN sign(t.score)::integer * ((32001 - abs(t.score)) / 2) END AS mate
FROM run_jobs j
JOIN games g USING (job_key)
CROSS JOIN LATERAL unpack_steps(g.steps, g.rare_steps) t;
