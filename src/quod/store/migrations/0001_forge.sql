-- Times are UTC, as 'YYYY-MM-DD HH:MM:SS'. Paths are relative to the workspace.

CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE submissions (
    slot INTEGER PRIMARY KEY,
    problem_id TEXT,
    state TEXT NOT NULL,            -- where it stands with the prover: see forge/ledger.py
    note TEXT NOT NULL DEFAULT '',  -- the last thing learnt about it, in words
    prover TEXT NOT NULL,
    prover_id TEXT,
    name TEXT NOT NULL DEFAULT '',
    domain TEXT NOT NULL DEFAULT '',
    submission_type TEXT,
    gap_statement TEXT NOT NULL DEFAULT '',
    statement TEXT NOT NULL DEFAULT '',
    sketch_path TEXT,
    sketch_digest TEXT,
    statement_digest TEXT,
    created_at TEXT NOT NULL DEFAULT (datetime('now')),
    completed_at TEXT,
    status TEXT,
    verdict TEXT,
    reasons TEXT NOT NULL DEFAULT '[]',  -- JSON
    result_path TEXT,
    archive_path TEXT,
    claim TEXT,                     -- the status that an imported record gave itself
    import_key TEXT UNIQUE,
    sketch_text TEXT                -- exactly what was sent: the file may be edited afterwards
);
CREATE INDEX submissions_by_problem ON submissions (problem_id);
CREATE INDEX submissions_by_state ON submissions (state, prover);
CREATE INDEX submissions_by_time ON submissions (prover, created_at);
CREATE INDEX submissions_by_sketch ON submissions (sketch_digest);
CREATE INDEX submissions_by_statement ON submissions (statement_digest);

-- What travelled with a sketch, so that it is known again when it comes back.
CREATE TABLE uploads (
    slot INTEGER NOT NULL REFERENCES submissions,
    name TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (slot, name)
);

-- A person's answers to "does this result resolve the gap?". The latest one for a slot stands.
CREATE TABLE resolutions (
    id INTEGER PRIMARY KEY,
    slot INTEGER NOT NULL REFERENCES submissions,
    resolved INTEGER NOT NULL,
    words TEXT NOT NULL,
    answered_at TEXT NOT NULL DEFAULT (datetime('now'))
);
CREATE INDEX resolutions_by_slot ON resolutions (slot, id);

-- target_resolved is stored nowhere else, so nothing but an answer can set it.
CREATE VIEW answered_submissions AS
SELECT submissions.*, coalesce(
    (SELECT resolved FROM resolutions WHERE slot = submissions.slot ORDER BY id DESC LIMIT 1), 0
) AS target_resolved
FROM submissions;

CREATE TABLE submission_log (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL DEFAULT (datetime('now')),
    slot INTEGER REFERENCES submissions,
    step TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX submission_log_by_slot ON submission_log (slot);

CREATE TABLE findings (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    body TEXT NOT NULL,
    problem_id TEXT,
    gap_id TEXT,
    targets_open_gap INTEGER NOT NULL,
    slot INTEGER REFERENCES submissions,
    audited INTEGER NOT NULL,
    import_key TEXT UNIQUE
);
CREATE INDEX findings_by_problem ON findings (problem_id);
CREATE INDEX findings_by_gap ON findings (gap_id);
CREATE INDEX findings_by_slot ON findings (slot);
CREATE INDEX findings_by_kind ON findings (kind);

CREATE VIRTUAL TABLE findings_text USING fts5 (
    title, body, problem_id,
    content = findings, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE TRIGGER findings_added AFTER INSERT ON findings BEGIN
    INSERT INTO findings_text (rowid, title, body, problem_id) VALUES (new.id, new.title, new.body, new.problem_id);
END;
CREATE TRIGGER findings_removed AFTER DELETE ON findings BEGIN
    INSERT INTO findings_text (findings_text, rowid, title, body, problem_id)
    VALUES ('delete', old.id, old.title, old.body, old.problem_id);
END;
