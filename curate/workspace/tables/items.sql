-- An item's origin, uses and split are those of its latest proposal; `origins` keeps them all.
CREATE TABLE items (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'live',  -- derived from rejections, replaced_by and uses
    check_status TEXT NOT NULL,
    check_reason TEXT NOT NULL,
    accepted_by INTEGER NOT NULL DEFAULT 0,
    replaces TEXT,
    replaced_by TEXT,
    split TEXT,
    uses TEXT NOT NULL,
    origin TEXT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX items_by_kind ON items (kind, status, id);

CREATE TABLE origins (
    item TEXT NOT NULL,
    digest TEXT NOT NULL,
    origin TEXT NOT NULL,
    UNIQUE (item, digest)
);

CREATE TABLE uses (
    used TEXT NOT NULL,
    item TEXT NOT NULL,
    PRIMARY KEY (used, item)
) WITHOUT ROWID;

CREATE TABLE rejections (
    item TEXT NOT NULL,
    stage TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (item, stage)
) WITHOUT ROWID;

-- What proposers gave up on, and duplicates.
CREATE TABLE drops (
    digest TEXT PRIMARY KEY,
    proposer TEXT NOT NULL,
    stage TEXT NOT NULL,
    reason TEXT NOT NULL,
    source TEXT NOT NULL,
    draft TEXT NOT NULL
);

-- Finished jobs, so that a stopped run resumes. Deleting them costs only time.
CREATE TABLE jobs (
    key TEXT PRIMARY KEY,
    outcomes TEXT NOT NULL
);
