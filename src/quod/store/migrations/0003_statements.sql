-- What was asked. A problem has many statements, and each is settled, resolved and deduplicated by itself.
-- It is the Lean or, without any, the English within its problem. `forge/settled.py` makes a sketch's key.
ALTER TABLE submissions ADD COLUMN statement_key TEXT GENERATED ALWAYS AS (
    coalesce(
        statement_digest,
        nullif(coalesce(problem_id, '') || ': ' || coalesce(nullif(statement, ''), gap_statement), ': '),
        'slot ' || slot
    )
) VIRTUAL;
CREATE INDEX submissions_by_key ON submissions (statement_key);

-- The result that the verdict is about, and the Lean and project that gave it. Unknown for older verdicts.
ALTER TABLE submissions ADD COLUMN result_digest TEXT;
ALTER TABLE submissions ADD COLUMN audited_with TEXT;
