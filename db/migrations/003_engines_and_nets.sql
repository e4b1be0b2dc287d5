-- A worker serves a run if it offers all that the run needs. An offer is an engine's identity or,
-- for an outside engine, also IDENTITY/VARIANT.
ALTER TABLE runs ADD COLUMN needs text[];
UPDATE runs SET needs = ARRAY[s.engine] FROM setups s WHERE s.id = setup_id;
ALTER TABLE runs ALTER COLUMN needs SET NOT NULL;

-- When it last joined or asked for work; null once it has left.
ALTER TABLE workers ADD COLUMN seen timestamptz;
CREATE VIEW live_workers AS
SELECT id, engines FROM workers
WHERE seen > now() - interval '30 seconds'
   OR (seen IS NOT NULL
       AND id IN (SELECT worker_id FROM leases WHERE NOT expired AND expires > now()));

CREATE TABLE nets (
  hash     text PRIMARY KEY,  -- SHA-256 of the contents.
  created  timestamptz NOT NULL DEFAULT clock_timestamp(),
  parent   text NOT NULL,
  run_ids  bigint[] NOT NULL,  -- Whose games it was trained on.
  note     text NOT NULL,
  contents bytea NOT NULL
);

-- A name belongs to the net of its latest promotion.
CREATE TABLE promotions (
  id       integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  promoted timestamptz NOT NULL DEFAULT clock_timestamp(),
  name     text NOT NULL,
  hash     text NOT NULL REFERENCES nets,
  run_id   bigint NOT NULL REFERENCES runs  -- The match that it passed.
);
CREATE VIEW net_names AS SELECT DISTINCT ON (name) name, hash FROM promotions ORDER BY name, id DESC;

CREATE VIEW tabiya.nets AS
SELECT hash, created, ARRAY(SELECT name FROM net_names m WHERE m.hash = n.hash ORDER BY 1) AS names,
       nullif(parent, '') AS parent, run_ids AS runs, note, length(contents) AS bytes
FROM nets n;

-- In every second game of a match the players exchange colours.
CREATE OR REPLACE VIEW tabiya.games AS
SELECT j.run_id AS run, j.ordinal + 1 AS game, s.settings #>> '{game,rule_set}' AS rule_set,
       coalesce(nullif(g.fen, ''), s.settings #>> '{game,fen}') AS fen, g.seed,
       g.white_points / 10::double precision AS white_score, g.reason, g.turns,
       length(g.steps) / 4 AS step_count,
       (SELECT string_agg(step, ' ' ORDER BY number)
        FROM unpack_steps(g.steps, g.rare_steps)) AS steps,
       g.digest, s.engine,
       (seat.white ->> 'nodes')::bigint AS white_nodes,
       (seat.black ->> 'nodes')::bigint AS black_nodes, w.name AS worker,
       coalesce(seat.white ->> 'engine', s.engine) AS white_engine,
       coalesce(seat.black ->> 'engine', s.engine) AS black_engine
FROM run_jobs j
JOIN runs r ON r.id = j.run_id
JOIN games g USING (job_key)
JOIN setups s ON s.id = g.setup_id
JOIN workers w ON w.id = g.worker_id
CROSS JOIN LATERAL (SELECT r.kind = 'match' AND j.ordinal % 2 = 1 AS swapped) t
CROSS JOIN LATERAL (
  SELECT s.settings #> '{game,settings}' -> CASE WHEN swapped THEN 'black' ELSE 'white' END AS white,
         s.settings #> '{game,settings}' -> CASE WHEN swapped THEN 'white' ELSE 'black' END AS black
) seat;
