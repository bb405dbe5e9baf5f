CREATE TABLE dialogue_runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    protocol TEXT NOT NULL,
    format INTEGER NOT NULL, -- the version of the events in this run
    conversation TEXT NOT NULL,
    agent TEXT,   -- the built-in agent that drives the run, if any
    subject TEXT, -- what that agent works on
    started TEXT NOT NULL,
    -- The rest is a summary of the log, rewritten with each event so that a listing needs no replay.
    title TEXT NOT NULL DEFAULT '',
    phase TEXT NOT NULL DEFAULT 'new',
    ended INTEGER NOT NULL DEFAULT 0,
    waiting_on TEXT,
    gate INTEGER,
    reminder TEXT,
    ledger TEXT,
    updated TEXT NOT NULL
) STRICT;

CREATE INDEX dialogue_runs_by_conversation ON dialogue_runs (conversation);
CREATE INDEX dialogue_runs_by_ledger ON dialogue_runs (ledger);

CREATE TABLE dialogue_turns (
    run INTEGER NOT NULL REFERENCES dialogue_runs (id),
    number INTEGER NOT NULL,
    at TEXT NOT NULL,
    origin TEXT NOT NULL,
    via TEXT,
    gate INTEGER,
    words TEXT,
    type TEXT NOT NULL,
    event TEXT NOT NULL, -- JSON
    PRIMARY KEY (run, number)
) STRICT, WITHOUT ROWID;

CREATE UNIQUE INDEX dialogue_gates_have_one_answer ON dialogue_turns (run, gate)
WHERE origin = 'user' AND type <> 'note';

CREATE TRIGGER dialogue_turns_are_not_changed BEFORE UPDATE ON dialogue_turns
BEGIN SELECT RAISE(ABORT, 'the dialogue log is append-only'); END;

CREATE TRIGGER dialogue_turns_are_not_removed BEFORE DELETE ON dialogue_turns
BEGIN SELECT RAISE(ABORT, 'the dialogue log is append-only'); END;
