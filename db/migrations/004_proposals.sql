-- The jobs of one run need not be alike.
ALTER TABLE queue ADD COLUMN setup_id integer;
UPDATE queue SET setup_id = r.setup_id FROM runs r WHERE r.id = run_id;
ALTER TABLE queue ALTER COLUMN setup_id SET NOT NULL;
CREATE INDEX queue_of_inquiries ON queue (run_id, ordinal) WHERE records = 0;

-- Records that take many jobs, each chosen by the results before it. A row is made when the record
-- is taken up. Its answer follows from stored results alone, and can be worked out again.
CREATE TABLE inquiries (
  run_id  bigint NOT NULL,
  ordinal bigint NOT NULL,
  answer  bytea,  -- An ExportResponse message; null while it is open.
  PRIMARY KEY (run_id, ordinal)
);
CREATE INDEX inquiries_open ON inquiries (run_id, ordinal) WHERE answer IS NULL;

-- A row for a position and its twins: the figures of the judgement with the most evidence.
CREATE TABLE proposals (
  id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  run_id      bigint NOT NULL,  -- With the ordinal, the inquiry that holds the whole judgement.
  ordinal     bigint NOT NULL,
  effort      double precision NOT NULL,  -- Nodes a step, times games.
  judged      double precision NOT NULL,  -- Seconds since 1970.
  merit       double precision NOT NULL,
  fairness    double precision NOT NULL,  -- The weaker side's score.
  white_score double precision NOT NULL,
  low         double precision,
  high        double precision,
  life        double precision,           -- The share of games that were not drawn.
  sharpness   double precision,
  preparation double precision,
  games       integer NOT NULL,
  -- Both are numbered from 1 in the order that the view names them.
  verdict     smallint NOT NULL,
  phase       smallint NOT NULL,
  twin_fen    text NOT NULL UNIQUE,
  fen         text NOT NULL,
  label       text NOT NULL,
  tags        text[] NOT NULL,
  material    text[] NOT NULL   -- The patterns that it matches, the officers' first.
);
-- A page merges one scan for each verdict and phase, and skips by the two ranges inside the index.
CREATE INDEX ON proposals (verdict, phase, merit, id, life, preparation);
CREATE INDEX ON proposals (verdict, phase, fairness, id, life, preparation);
CREATE INDEX ON proposals (verdict, phase, life, id, preparation);
CREATE INDEX ON proposals (verdict, phase, sharpness, id, life, preparation);
CREATE INDEX ON proposals (verdict, phase, preparation, id, life);
CREATE INDEX ON proposals (verdict, phase, judged, id, life, preparation);
CREATE INDEX ON proposals USING gin (tags) WITH (fastupdate = off);
CREATE INDEX ON proposals USING gin (material) WITH (fastupdate = off);

CREATE VIEW tabiya.proposals AS
SELECT p.id AS proposal, label AS id, fen, twin_fen,
       (ARRAY['balanced', 'favours_white', 'favours_black', 'undecided'])[verdict] AS verdict,
       white_score, low AS interval_low, high AS interval_high, games,
       round(1 - life::numeric, 4)::double precision AS draw_rate, sharpness,
       preparation AS preparation_value, merit, material[1] AS material,
       (ARRAY['opening', 'middlegame', 'endgame'])[phase] AS phase, tags, run_id AS run, s.engine,
       (s.settings #>> '{game,settings,white,nodes}')::bigint AS nodes,
       to_timestamp(judged) AS judged
FROM proposals p JOIN runs r ON r.id = p.run_id JOIN setups s ON s.id = r.setup_id;
