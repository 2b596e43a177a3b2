-- What belongs to this home alone, and never travels but in a backup.

CREATE TABLE home (
    only INTEGER PRIMARY KEY CHECK (only = 1),
    identity BLOB NOT NULL,
    is_held INTEGER NOT NULL,    -- it may have forgotten what it signed
    generation INTEGER NOT NULL  -- counts the transactions that added records
) STRICT;

CREATE TABLE trusted (issuer BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Bytes kept from each peer today.
CREATE TABLE quotas (
    peer BLOB PRIMARY KEY,
    day INTEGER NOT NULL,
    is_stranger INTEGER NOT NULL,
    bytes INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Decks, settings, notices, redeem codes and the like, each kind in a space of its own.
CREATE TABLE local (
    space TEXT NOT NULL,
    key BLOB NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (space, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE contacts (
    key BLOB PRIMARY KEY,
    name TEXT NOT NULL,
    ticket TEXT,
    is_blocked INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    time INTEGER NOT NULL,
    summary TEXT NOT NULL,
    secret BLOB  -- encrypted
) STRICT;

CREATE TABLE match_messages (
    match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    position INTEGER NOT NULL,
    message BLOB NOT NULL,  -- encrypted
    PRIMARY KEY (match, position)
) STRICT;
