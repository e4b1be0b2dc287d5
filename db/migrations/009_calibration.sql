-- A search is stored without its calibration, which belongs to the run that reads it. `material` is
-- null where `white_score` is final.
ALTER TABLE evaluations ADD COLUMN material smallint;

-- The curve of engine/eval/score.cc, and below the model of calibration.cc, in the same integers.
CREATE TABLE score_curve (score integer PRIMARY KEY, expectation bigint NOT NULL);
INSERT INTO score_curve
WITH RECURSIVE curve (score, odds_against) AS (
  SELECT 0, 2147483648
  UNION ALL SELECT score + 1, odds_against * 2135157251 / 2147483648 FROM curve WHERE score < 2048)
SELECT score, CASE WHEN score = 2048 THEN 1073741824 ELSE (1::bigint << 61) / (2147483648 + odds_against) END
FROM curve;

CREATE FUNCTION chance_to_win(c bigint[], lead integer, material integer) RETURNS bigint
LANGUAGE sql STABLE STRICT SECURITY DEFINER SET search_path = tabiya_store, pg_temp AS $$
  SELECT CASE WHEN x >= 0 THEN expectation ELSE 1073741824 - expectation END * c[5] / 1000
  FROM (SELECT (lead * 78 - c[1] * (78 - material) - c[2] * material) * 400
               / (c[3] * (78 - material) + c[4] * material) AS x) on_curve
  JOIN score_curve ON score = least(abs(x), 2048)
$$;

-- Scores are turned back from the canonical position to the one that was given.
CREATE OR REPLACE VIEW tabiya.evaluations AS
SELECT p.run_id AS run, p.ordinal, p.file, p.line, p.label AS id, p.rule_set, p.fen, p.steps,
       e.cp * t.sign AS cp, e.mate * t.sign AS mate,
       round((0.5 + t.sign * coalesce(sign(e.cp)::integer * (leader.thousandths - 500) / 1000.0,
                                      e.white_score - 0.5))::numeric, 3)::double precision AS white_score,
       e.depth, e.nodes, s.engine, w.name AS worker
FROM run_positions p
JOIN run_jobs j USING (run_id, ordinal)
JOIN evaluations e USING (job_key)
JOIN runs r ON r.id = p.run_id
JOIN setups s ON s.id = r.setup_id
JOIN workers w ON w.id = e.worker_id
CROSS JOIN LATERAL (SELECT 1 - 2 * (j.symmetry & 1) AS sign) t
LEFT JOIN LATERAL (
  SELECT ((1073741824 + (chance_to_win(c, abs(e.cp), e.material) - chance_to_win(c, -abs(e.cp), e.material))
                        * c[6] / 1000) / 2 * 1000 + 536870912) / 1073741824 AS thousandths
  FROM jsonb_array_elements(s.settings -> 'variants') AS v,
       CAST(string_to_array(v ->> 'calibration', ' ') AS bigint[]) AS c
  WHERE v ->> 'variant' = split_part(p.rule_set, ':', 1)) leader ON true;
