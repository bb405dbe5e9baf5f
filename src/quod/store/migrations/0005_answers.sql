-- What the audited result has in the place of `answer(sorry)`.
ALTER TABLE submissions ADD COLUMN answer TEXT;

-- A search ranks an exact name first.
CREATE INDEX findings_by_title ON findings (title COLLATE NOCASE);
