-- In the user's own store: where a run was started, and the workspace that has since taken it over.
ALTER TABLE dialogue_runs ADD COLUMN folder TEXT;
ALTER TABLE dialogue_runs ADD COLUMN moved_to TEXT;
-- The user's words at the open gate, left by a hook. Whoever opens the run next makes them a turn.
ALTER TABLE dialogue_runs ADD COLUMN heard TEXT;
-- The keys, as JSON, of the open gate's options that are refused without text.
ALTER TABLE dialogue_runs ADD COLUMN needs_text TEXT;

CREATE INDEX dialogue_skips ON dialogue_turns (type) WHERE type IN ('skip', 'recurring');
