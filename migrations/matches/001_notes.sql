-- Small values that outlive a match.

CREATE TABLE notes (
    seq INTEGER PRIMARY KEY,
    key BLOB NOT NULL UNIQUE,
    note BLOB NOT NULL  -- encrypted
) STRICT;
