-- Where each game of a study belongs. A block's rows are written when it is closed.
CREATE TABLE study_games (
  run_id       bigint NOT NULL,
  ordinal      bigint NOT NULL,  -- Of its block.
  game         bigint NOT NULL,
  nodes        bigint NOT NULL,
  job_key      uuid NOT NULL,
  swapped      boolean NOT NULL,
  strong       boolean NOT NULL,
  name         text NOT NULL,
  series       text NOT NULL,
  offer        text NOT NULL,
  opening      text NOT NULL,
  PRIMARY KEY (run_id, ordinal, game)
);

CREATE VIEW tabiya.study_games AS
SELECT y.run_id AS run, y.ordinal * 64 + (y.game - 1) % 64 + 1 AS id, y.name,
       s.settings #>> '{game,rule_set}' AS rule_set, y.nodes, y.series, y.offer, y.game, y.opening, y.strong,
       CASE WHEN y.swapped THEN 'black' ELSE 'white' END AS first_player,
       coalesce(nullif(g.fen, ''), s.settings #>> '{game,fen}') AS fen, g.seed,
       g.white_points / 10::double precision AS white_score, g.reason, g.turns,
       length(g.steps) / 4 AS step_count,
       (SELECT string_agg(step, ' ' ORDER BY number) FROM unpack_steps(g.steps, g.rare_steps)) AS steps,
       g.digest, s.engine, w.name AS worker
FROM study_games y
JOIN games g USING (job_key)
JOIN setups s ON s.id = g.setup_id
JOIN workers w ON w.id = g.worker_id;

CREATE VIEW tabiya.study_steps AS
SELECT y.run_id AS run, y.ordinal * 64 + (y.game - 1) % 64 + 1 AS id, t.number, t.step,
       CASE WHEN abs(t.score) <= 30000 THEN t.score END AS cp,
       CASE WHEN abs(t.score) > 30000
            THEN sign(t.score)::integer * ((32001 - abs(t.score)) / 2) END AS mate
FROM study_games y
JOIN games g USING (job_key)
CROSS JOIN LATERAL unpack_steps(g.steps, g.rare_steps) t;
