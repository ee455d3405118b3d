-- Tables of the review stage. `review/ledger.py` describes their columns.
CREATE TABLE review_cases (
    item TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    policy TEXT NOT NULL,
    parent TEXT,
    state TEXT NOT NULL,
    reason TEXT NOT NULL,
    edit TEXT,
    ruled_by TEXT NOT NULL DEFAULT ''
);

CREATE TABLE review_projects (
    marker TEXT PRIMARY KEY,
    purpose TEXT NOT NULL,
    kind TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    layout TEXT NOT NULL,
    blind INTEGER NOT NULL,
    title TEXT NOT NULL,
    pass_mark REAL,
    remote INTEGER,
    created TEXT NOT NULL,
    url TEXT NOT NULL,
    gone INTEGER NOT NULL,
    retired INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE review_tasks (
    key TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    item TEXT NOT NULL,
    known TEXT,
    dispute TEXT NOT NULL,
    sent INTEGER NOT NULL,
    remote INTEGER,
    started INTEGER NOT NULL,
    updated TEXT NOT NULL,
    edits TEXT NOT NULL DEFAULT '{}'
);

CREATE TABLE review_annotations (
    task TEXT NOT NULL,
    remote INTEGER NOT NULL,
    reviewer TEXT NOT NULL,
    updated TEXT NOT NULL,
    seconds REAL,
    result TEXT NOT NULL,
    state TEXT NOT NULL,
    reason TEXT NOT NULL,
    accepts INTEGER NOT NULL,
    choices TEXT NOT NULL,
    edit TEXT,
    edit_content TEXT,
    overwritten TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (task, remote)
);

CREATE TABLE review_accounts (
    remote INTEGER PRIMARY KEY,
    email TEXT NOT NULL,
    is_lead INTEGER NOT NULL DEFAULT 0
);
